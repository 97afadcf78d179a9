/** The job ad that condor_submit would build, as far as it matters for matching and for reading. */
import path from "node:path";
import type { ClassAd } from "../../classad/ad";
import { asInteger } from "../../macro/numbers";
import { UserError } from "../../text/errors";
import { linesOf } from "../../text/source";
import { Traced } from "../../text/traced";
import { SubmitDescription } from "../description";
import type { Queue } from "../model";
import { copyCommands, copyCustomAttributes } from "./copied";
import { Draft } from "./draft";
import { setPolicy } from "./policy";
import { setProgram } from "./program";
import { addGpuClauses, setRequests } from "./requests";
import { setRequirements } from "./requirements";
import { EXAMPLE_SUBMITTER, macrosOf, type Submitter } from "./submitter";
import { setTransfer } from "./transfer";
import { type Kind, setUniverse } from "./universe";

/** Policies often test these, and are undefined for a job that lacks them. */
const COUNTERS = [
  "CurrentHosts",
  "NumJobStarts",
  "NumJobCompletions",
  "NumRestarts",
  "NumSystemHolds",
  "NumCkpts",
  "TotalSuspensions",
  "CommittedTime",
];

/** Of one job of a queue line: the first, unless told. Throws a `UserError` if there is none, or if it cannot be known. */
export function jobAdOf(
  description: SubmitDescription,
  queueIndex = 0,
  from: Partial<Submitter> = {},
  jobIndex = 0,
): ClassAd {
  const { source, surroundings } = description;
  const submitter = { ...EXAMPLE_SUBMITTER, ...from };
  // Read again, as from a bare command line, so that each `if` is decided.
  const supplied = { ...macrosOf(submitter, source.path), ...surroundings.supplied };
  const job = new Draft(
    atJob(queueOf(new SubmitDescription(source, { ...surroundings, supplied }), queueIndex), jobIndex),
    surroundings.host,
    submitter,
  );

  // As in condor_submit, each step reads what those before it have set.
  const kind = setUniverse(job);
  setProgram(job, kind, path.dirname(source.path));
  setDefaults(job, kind);
  copyCommands(job);
  setPolicy(job);
  setRequests(job, kind);
  setTransfer(job, kind);
  copyCustomAttributes(job);
  addGpuClauses(job);
  setRequirements(job, kind);
  return job.finish();
}

function queueOf({ faults: [fault], queues }: SubmitDescription, index: number): Queue {
  if (fault) {
    const { source, start } = fault.place;
    throw new UserError(
      `Line ${linesOf(source).positionAt(start).line + 1} of ${path.basename(source.path)}: ${fault.message}`,
    );
  }
  const queue = queues[index];
  if (queue) return queue;
  throw new UserError(
    queues.length === 0
      ? "There is no queue line, so there is no job. Add one at the end."
      : `There is no queue line number ${index + 1}.`,
  );
}

function atJob(queue: Queue, index: number): Queue {
  return {
    ...queue,
    setting: (name) => queue.setting(name),
    settings: () => queue.settings(),
    value: (name) => queue.value(name, index),
    expand: (text) => queue.expand(text),
  };
}

function setDefaults(job: Draft, { universe }: Kind): void {
  const { owner, domain } = job.submitter;
  const now = BigInt(Math.floor(job.host.now()));
  const vmMemory = job.literal("JobVMMemory");
  // Files are not measured: they are taken to come to 1 MiB.
  const mebibytes = typeof vmMemory === "bigint" ? vmMemory : 1n;
  job.set({
    MyType: "Job",
    TargetType: "Machine",
    ClusterId: 1n,
    ProcId: asInteger(job.queue.expand(Traced.computed("$(ProcId)")).text, job.host),
    Owner: owner,
    User: `${owner}@${domain}`,
    QDate: now,
    EnteredCurrentStatus: now,
    JobPrio: 0n,
    Rank: 0,
    LeaveJobInQueue: false,
    JobLeaseDuration: ["grid", "local", "scheduler"].includes(universe) ? undefined : 2400n,
    ImageSize: mebibytes * 1024n,
    DiskUsage: mebibytes * 1024n,
    TransferInputSizeMB: mebibytes,
    RemoteWallClockTime: 0,
    ...Object.fromEntries(COUNTERS.map((name) => [name, 0n])),
  });
}
