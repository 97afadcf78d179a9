import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import type { Selection } from "../../tools/arguments";

/** The snapshot was made without these ads. Nothing is wrong with it, and asking again will not help. */
export class NotRecorded extends UserError {}

/** Where a pool's ads come from. A query that fails rejects: an empty list always means that there are none. */
export interface AdSource {
  slots(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** The masters, collectors, negotiators and schedds. */
  daemons(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  scheddNames(signal?: AbortSignal): Promise<readonly string[]>;
  jobs(schedd: string, selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** The latest `limit` jobs that have left a queue, newest first. A constraint looks only so far back. */
  history(schedd: string, selection: Selection, limit: number, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** The negotiator's Accounting ads and the schedds' Submitter ads. */
  users(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]>;
  /** When the ads were recorded, if they are not live. */
  recordedAt?(): Promise<Date>;
}
