import type { ClassAd } from "../../classad/ad";
import { type Job, JOB_ATTRIBUTES, toJob } from "./job";

export const PAST_JOB_ATTRIBUTES = [
  ...JOB_ATTRIBUTES,
  ...["EnteredCurrentStatus", "ExitCode", "ExitBySignal", "ExitSignal", "RemoveReason", "RemoteWallClockTime"],
];

/** A job that has left its queue. */
export interface PastJob extends Job {
  /** "exit 0", "signal 9", "removed". */
  readonly ending: string;
  readonly failed: boolean;
  readonly endedAt: Date | undefined;
  readonly ranSeconds: number;
  readonly removeReason: string | undefined;
}

export function toPastJob(ad: ClassAd): PastJob {
  const job = toJob(ad);
  const code = ad.number("ExitCode");
  const exit = ad.boolean("ExitBySignal")
    ? `signal ${ad.number("ExitSignal") ?? "?"}`
    : code !== undefined && `exit ${code}`;
  const ending = (job.state === "completed" && exit) || job.state;
  // A removed job has no CompletionDate.
  const ended = ad.number("EnteredCurrentStatus");
  return {
    ...job,
    ending,
    failed: ending === exit && exit !== "exit 0",
    endedAt: ended === undefined ? undefined : new Date(ended * 1000),
    ranSeconds: ad.number("RemoteWallClockTime") ?? 0,
    removeReason: ad.string("RemoveReason"),
  };
}
