import type { ClassAd } from "../../classad/ad";
import { type JobState, toJob } from "../model/job";

const SPOOLING_INPUT = 16;

export const UNFINISHED: readonly JobState[] = [
  "idle",
  "running",
  "transferring",
  "suspended",
  "held",
  "blocked",
  "preparing",
];

export function isOnMachine(ad: ClassAd): boolean {
  return ["running", "transferring", "suspended"].includes(toJob(ad).state);
}

/** Held only until condor_submit has sent its input files. Needs `HoldReasonCode`. */
export function isSpooling(ad: ClassAd): boolean {
  return toJob(ad).holdCode === SPOOLING_INPUT;
}
