/** What is to be placed: the jobs of a submit file, or one that waits in a queue. */
import path from "node:path";
import { NEWEST, type Release } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { SubmitDescription } from "../../submit/description";
import { jobAdOf } from "../../submit/job-ad";
import type { Submitter } from "../../submit/job-ad/submitter";
import type { Queue } from "../../submit/model";
import { decodeFile } from "../../text/decode";
import { UserError } from "../../text/errors";
import { Disk } from "../../tools/disk";
import { systemHost } from "../../tools/system-host";
import { readSubmitFile } from "../actions/jobs/read-submit-file";
import { review } from "../actions/jobs/submit-file";
import { findJob } from "../explain/find-job";
import { starterOf } from "../explain/universe";
import type { JobName } from "../jobs/ids";
import { partition, sum } from "../model/group";
import { toJob } from "../model/job";
import type { Pool } from "../pool";

/** The commands by which the jobs of one queue line may need different slots. */
const NEEDS = /^(?:request_?|require|gpus_|universe$|should_transfer_files$)/i;
const MOST_COMPARED = 2000;
const MOST_KINDS = 20;

/** Jobs that need the same of a slot. */
export interface Batch {
  readonly ad: ClassAd;
  readonly count: number;
}

export interface SubmitFile {
  readonly path: string;
  /** Where its relative paths start. */
  readonly folder: string;
  readonly text: Buffer;
  readonly description: SubmitDescription;
}

export interface Work {
  readonly name: string;
  /** As condor_submit would make them there. Never none. */
  readonly batches: (submitter?: Submitter) => Batch[];
  /** As the condor_submit of that release reads it: default requests and `if version` differ. Throws if it would refuse. */
  readonly readBy: (release: Release | undefined) => Work;
  /** What the ranking cannot be sure of. */
  readonly notes: readonly string[];
  readonly file?: SubmitFile;
  /** Of a queued job: the name of its pool. */
  readonly home?: string;
}

export interface FileWork extends Work {
  readonly file: SubmitFile;
  readonly readBy: (release: Release | undefined) => FileWork;
}

export async function workOfFile(file: string, folder = path.dirname(file)): Promise<FileWork> {
  return workIn({ path: path.resolve(file), folder: path.resolve(folder), text: await readSubmitFile(file) });
}

function workIn(file: Omit<SubmitFile, "description">, release = NEWEST): FileWork {
  const { folder, text } = file;
  const name = path.basename(file.path);
  const { jobs } = review(name, text, folder, release);
  const source = { path: path.resolve(folder, name), ...decodeFile(text) };
  const description = new SubmitDescription(source, { host: systemHost(release), files: new Disk() });
  const all = description.queues.flatMap((queue, line) => kindsIn(queue).map((kind) => ({ ...kind, line })));
  // The jobs of the kinds that are not judged still want room, so they are counted with the last that is.
  const kinds = all
    .slice(0, MOST_KINDS)
    .map((kind, index) =>
      index < MOST_KINDS - 1 ? kind : { ...kind, count: sum(all.slice(index), ({ count }) => count) },
    );
  const batches = (submitter?: Submitter) =>
    kinds.map(({ line, job, count }) => ({ ad: jobAdOf(description, line, submitter, job), count }));
  for (const { ad } of batches()) requireSlot(name, ad);

  const isCut = all.length > kinds.length || description.queues.some(({ count = 0 }) => count > MOST_COMPARED);
  const notes = [
    ...(jobs === undefined ? ["How many jobs it queues is settled on submission, so the counts may be off."] : []),
    ...(isCut
      ? [`Only the first ${MOST_KINDS} kinds of job, among a queue line's first ${MOST_COMPARED}, are judged.`]
      : []),
  ];
  return { name, batches, notes, file: { ...file, description }, readBy: (other) => workIn(file, other) };
}

export async function workOfJob(pool: Pool, jobName: JobName, signal: AbortSignal): Promise<Work> {
  const { job } = await findJob(pool.source, jobName, signal);
  const { id, state } = toJob(job);
  if (state !== "idle") throw new UserError(`Job ${id} is ${state}. Only an idle job waits for a slot.`);
  requireSlot(`Job ${id}`, job);
  const notes = [
    "A job in a queue is not moved. To send it elsewhere, remove it and submit its file to the best pool.",
  ];
  const work: Work = {
    name: `job ${id}`,
    batches: () => [{ ad: job, count: 1 }],
    readBy: () => work,
    notes,
    home: pool.name,
  };
  return work;
}

/** The first job of each kind, and how many there are like it. */
function kindsIn(queue: Queue): { job: number; count: number }[] {
  const { count = 1 } = queue;
  const needs = [...queue.settings().map(({ name }) => name), ...queue.variables].filter((name) => NEEDS.test(name));
  // They may read the job's own attributes, as in `requirements = TARGET.Rack == MY.Rack`.
  const words = needs.flatMap((name) => queue.value(name)?.text.match(/[a-z_]\w*/gi) ?? []);
  const names = [...needs, ...words.map((word) => `MY.${word}`).filter((name) => queue.setting(name))];
  const jobs = Array.from({ length: Math.min(count, MOST_COMPARED) }, (_, job) => job);
  const alike = partition(jobs, (job) => names.map((name) => queue.value(name, job)?.text).join("\n"));
  const rest = count - jobs.length;
  return [...alike.values()].map((kind, index) => ({ job: kind[0], count: kind.length + (index === 0 ? rest : 0) }));
}

function requireSlot(name: string, job: ClassAd): void {
  const starter = starterOf(job);
  if (starter === "negotiator" || starter === "router") return;
  const cause = {
    grid: "already names where it goes",
    parallel: "needs several machines at once, from a dedicated scheduler",
    local: "runs on its access point",
    scheduler: "runs on its access point",
  }[starter];
  throw new UserError(`${name} is of the ${starter} universe, which ${cause}. There is no pool to choose for it.`);
}
