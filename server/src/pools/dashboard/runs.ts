/** What the dashboard keeps of a job. */
import type { ClassAd } from "../../classad/ad";
import { type Job, toJob } from "../model/job";
import { toPastJob } from "../model/past-job";

const COMMON = ["GlobalJobId", "Owner", "JobStatus", "Cmd", "LastRemoteHost"];
export const QUEUED_ATTRIBUTES = [
  ...COMMON,
  ...["RemoteHost", "HoldReason", "HoldReasonCode", "RequestMemory", "MemoryUsage"],
];
export const ENDED_ATTRIBUTES = [...COMMON, "ExitCode", "ExitBySignal", "ExitSignal"];

/** By a person, on submission, and while spooling: whatever machine the job last saw had no part in it. */
const DELIBERATE_HOLDS = [1, 15, 16];

/** One job's last stay on a machine. */
export interface Run {
  readonly globalId: string | undefined;
  readonly machine: string;
  readonly owner: string;
  readonly command: string;
  /** "exit 1", "signal 9", "hold code 13". Absent if it went well. */
  readonly failure: string | undefined;
}

export interface QueuedJob extends Job {
  readonly globalId: string | undefined;
  readonly requestedMiB: number | undefined;
  /** Its peak so far. Absent until the starter has reported. */
  readonly usedMiB: number | undefined;
  /** If a run ended in its hold. */
  readonly run: Run | undefined;
}

export function toQueuedJob(ad: ClassAd): QueuedJob {
  const job = toJob(ad);
  const failed = job.holdCode !== undefined && !DELIBERATE_HOLDS.includes(job.holdCode);
  return Object.assign(job, {
    globalId: ad.string("GlobalJobId"),
    requestedMiB: ad.number("RequestMemory"),
    usedMiB: ad.number("MemoryUsage"),
    run: failed ? toRun(ad, job, `hold code ${job.holdCode}`) : undefined,
  });
}

/** Nothing for a job that was removed, which says nothing of its machine. */
export function toEndedRun(ad: ClassAd): Run | undefined {
  const job = toPastJob(ad);
  return job.state === "completed" ? toRun(ad, job, job.failed ? job.ending : undefined) : undefined;
}

function toRun(ad: ClassAd, { owner, command }: Job, failure: string | undefined): Run | undefined {
  const slot = ad.string("LastRemoteHost");
  if (slot === undefined) return undefined;
  return { globalId: ad.string("GlobalJobId"), machine: slot.slice(slot.indexOf("@") + 1), owner, command, failure };
}
