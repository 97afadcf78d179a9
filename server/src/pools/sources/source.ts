import type { ClassAd } from "../../classad/ad";
import type { Selection } from "../../tools/arguments";

/** Where a pool's ads come from. A query that fails rejects: an empty list always means that there are none. */
export interface AdSource {
  slots(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** The masters, collectors, negotiators and schedds. */
  daemons(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  scheddNames(signal?: AbortSignal): Promise<readonly string[]>;
  jobs(schedd: string, selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** The latest `limit` jobs that have left a queue, newest first. */
  history(schedd: string, selection: Selection, limit: number, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** When the ads were recorded, if they are not live. */
  recordedAt?(): Promise<Date>;
}
