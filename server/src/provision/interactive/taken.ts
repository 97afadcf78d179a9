/**
 * How a caller of `poolkeeper now` takes a running job for itself. The schedd would let two callers name one victim,
 * and give its slot to the later. The mark expires, so a caller that is killed keeps nothing from the others.
 */
import type { ClassAd } from "../../classad/ad";

export const TAKEN_BY = "PoolkeeperTakenBy";
/** On the schedd's clock. 0 once the job has been given back. */
export const TAKEN_UNTIL = "PoolkeeperTakenUntil";
/** Longer than the schedd goes on trying to hand a slot over. */
export const TAKEN_SECONDS = 120;

/** What `isTaken` and `isUsed` need. */
export const TAKEN_ATTRIBUTES = [TAKEN_BY, TAKEN_UNTIL, "JobStatus", "JobCurrentStartDate", "ServerTime"];

/** A ClassAd expression: no caller holds it now. */
export const NOT_TAKEN = `(${TAKEN_UNTIL} ?: 0) < time()`;

/** A ClassAd expression, for `periodic_remove`: it was taken, and has since lost its slot. */
export const WAS_USED = `(${TAKEN_UNTIL} ?: 0) > 0 && (JobStatus == 1 || JobCurrentStartDate > ${TAKEN_UNTIL} - ${TAKEN_SECONDS})`;

export function isTaken(ad: ClassAd): boolean {
  return (ad.number(TAKEN_UNTIL) ?? 0) >= (ad.number("ServerTime") ?? Date.now() / 1000);
}

/** The same as `WAS_USED`. */
export function isUsed(ad: ClassAd): boolean {
  const until = ad.number(TAKEN_UNTIL) ?? 0;
  return until > 0 && (ad.number("JobStatus") === 1 || (ad.number("JobCurrentStartDate") ?? 0) > until - TAKEN_SECONDS);
}
