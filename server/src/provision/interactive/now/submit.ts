/** Queueing a submit file whose first job is to run now. There is no time for our own checks: condor_submit judges it. */
import type { Step } from "../../../pools/actions/action";
import { changed, unsure } from "../../../pools/actions/jobs/evidence";
import { lookUntil } from "../../../pools/actions/jobs/look-until";
import { MARK, newMark } from "../../../pools/actions/jobs/submission-mark";
import { ownName, PATIENCE_FOR_MANY } from "../../../pools/actions/jobs/submit";
import type { ActionLog } from "../../../pools/actions/log";
import type { Plan } from "../../../pools/actions/plan";
import { runPlan } from "../../../pools/actions/run";
import { idOf } from "../../../pools/jobs/ids";
import { inQueue } from "../../../pools/jobs/look-up";
import { locateTools } from "../../../pools/jobs/schedds";
import { isSpooling } from "../../../pools/jobs/states";
import { decodeUtf8 } from "../../../text/bytes";
import { UserError } from "../../../text/errors";
import { submitJobs } from "../../../tools/condor-submit";
import type { Venue } from "./model";
import { planOf } from "./plan";

export interface SubmitText {
  /** The file's path, or what else the plan should call it. */
  readonly name: string;
  readonly text: Buffer;
  /** Where relative paths start, on the host where the tools run. */
  readonly folder: string | undefined;
}

/** What condor_submit says when it has queued jobs. */
export interface Receipt {
  readonly cluster: number;
  readonly text: string;
}

export interface Submission {
  /** To be confirmed. */
  readonly plan: Plan;
  /** Rejects unless the jobs are known to be queued. */
  run(log: ActionLog, signal?: AbortSignal): Promise<Receipt>;
}

export function readReceipt(text: string): Receipt | undefined {
  const cluster = /^\d+ job\(s\) submitted to cluster (\d+)\.$/m.exec(text)?.[1];
  return cluster === undefined ? undefined : { cluster: Number(cluster), text };
}

export async function prepareSubmission(venue: Venue, file: SubmitText, signal?: AbortSignal): Promise<Submission> {
  const { access, schedd } = venue;
  const { name, text, folder } = file;
  const spool = !(await locateTools(access, schedd, signal)).besideSchedd;
  const mark = newMark(text, folder);
  const macros = { [`MY.${MARK}`]: `"${mark}"`, ...ownName(text, name) };
  const call = submitJobs({ ...access, schedd: schedd.name, target: name, text, folder, spool, macros, receipt: true });
  const search = { schedd: schedd.name, constraint: `${MARK} == "${mark}"`, attributes: ["HoldReasonCode"] };
  let receipt: Receipt | undefined;

  function parse(output: Uint8Array) {
    receipt = readReceipt(decodeUtf8(output));
    return call.parse(output);
  }

  /** Not cancelled: a job that is queued must get its id told. With a receipt, the look that follows is the read-back. */
  async function evidence() {
    if (!receipt || spool) {
      const look = async () => [...(await inQueue(access, search)).values()];
      const jobs = await lookUntil(look, (ads) => !receipt || !ads.some(isSpooling));
      const cluster = jobs[0] && idOf(jobs[0]).cluster;
      receipt ??= readReceipt(`Submitting job(s).\n${jobs.length} job(s) submitted to cluster ${cluster ?? "none"}.\n`);
    }
    return receipt
      ? changed(`${name} is cluster ${receipt.cluster} on ${schedd.name}.`)
      : unsure(`No job was found. Any that arrives matches ${search.constraint}.`);
  }

  const step: Step = {
    targets: [name],
    consequences: [
      `Its jobs go to the schedd ${schedd.name}${spool ? ", with a copy of their input files" : ""}.`,
      "The first then takes the slot of the smallest placeholder that fits, which is removed. With none, it waits its turn.",
    ],
    calls: [{ ...call, parse, patience: spool ? PATIENCE_FOR_MANY : 1 }],
    readBack: async () => new Map([[name, await evidence()]]),
  };
  const plan = { ...planOf(venue, "submit", step), verb: "Submit and run now", noun: "submit file" };
  return {
    plan,
    async run(log, signal) {
      const [outcome] = await runPlan(plan, log, signal);
      if (receipt) return receipt;
      throw new UserError(outcome?.message ?? `${name} was not submitted.`);
    },
  };
}
