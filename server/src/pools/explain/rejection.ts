/**
 * What the negotiator last said of a job. The schedd notes it on only one job of those that are alike, and never
 * clears it, so the job's own note may be missing, or may be from before it last ran.
 */
import { duration } from "../../text/wording";
import { idOf, printId } from "../jobs/ids";
import type { Facts } from "./facts";

export const REJECTION_ATTRIBUTES = ["LastRejMatchReason", "LastRejMatchTime"];

export interface Rejection {
  readonly reason: string;
  readonly sentence: string;
}

/** The latest, if it is no older than `freshFor` seconds and came while this job was idle. */
export function findRejection({ job, alike, now }: Facts, freshFor: number): Rejection | undefined {
  const since = Math.max(now - freshFor, job.number("EnteredCurrentStatus") ?? 0);
  const [latest] = [job, ...alike]
    .map((ad) => ({ ad, reason: ad.string("LastRejMatchReason")?.trim(), time: ad.number("LastRejMatchTime") ?? 0 }))
    .sort((a, b) => b.time - a.time);
  if (!latest?.reason || latest.time < since) return undefined;
  const { ad, reason, time } = latest;
  // The job is among those that are like it, as it was read a moment later.
  const id = printId(idOf(ad));
  const whom = id === printId(idOf(job)) ? "it" : `job ${id}, which is like it,`;
  return {
    reason,
    sentence: `The negotiator turned ${whom} down ${duration(Math.max(0, now - time))} ago: ${reason}.`,
  };
}
