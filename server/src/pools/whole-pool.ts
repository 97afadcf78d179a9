import type { ClassAd } from "../classad/ad";
import { UserError } from "../text/errors";
import { type AllJobs, allJobs } from "./all-jobs";
import { type AdSource, NotRecorded } from "./sources/source";

/** Every attribute of every slot and job, for questions that may turn on any of them. */
export interface WholePool extends AllJobs {
  readonly slots: readonly ClassAd[];
  /** Why there are no queues at all. */
  readonly noQueues?: string;
  /** The time for `time()`: when the ads were read, or recorded. */
  readonly at: Date;
}

/** The heaviest thing that a pool can be asked, so it is done only when the user asks, and never polled. */
export async function readWholePool(source: AdSource, signal?: AbortSignal): Promise<WholePool> {
  const slots = await source.slots({}, signal).catch((error: unknown) => {
    if (error instanceof NotRecorded) return [];
    throw error;
  });
  const jobs = await allJobs(source, {}, signal).catch((error: unknown) => {
    if (!(error instanceof UserError) || signal?.aborted) throw error;
    return { queues: [], failures: [], noQueues: error.message };
  });
  return { slots, ...jobs, at: (await source.recordedAt?.()) ?? new Date() };
}
