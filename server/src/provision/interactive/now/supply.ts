/** What can be read without knowing the job. */
import type { ClassAd } from "../../../classad/ad";
import { submitterAt } from "../../../pools/actions/jobs/submit";
import { firstToRead } from "./choose";
import type { Venue } from "./model";
import { readStartds, type Startds } from "./slots";
import { placeholdersFor, runningPlaceholders } from "./victims";

/** What is older than this, as after a slow submission or a question to the user, is read again. */
export const FRESH_MS = 5000;

export interface Supply {
  /** In milliseconds since 1970. */
  readonly seenAt: number;
  /** Whom the schedd takes us for. */
  readonly identity: string;
  /** The same, without the domain. */
  readonly caller: string;
  readonly placeholders: readonly ClassAd[];
  /** Of the placeholders that a job of the caller's may have. */
  readonly startds?: Startds;
}

export async function readSupply(venue: Venue, signal?: AbortSignal): Promise<Supply> {
  const seenAt = Date.now();
  const [placeholders, identity = ""] = await Promise.all([
    runningPlaceholders(venue, signal),
    submitterAt(venue.access, venue.schedd.name, signal),
  ]);
  return { seenAt, identity, caller: identity.replace(/@[^@]*$/, ""), placeholders };
}

/** For the time that a submission takes. It never rejects: what has failed is asked again, and reported then. */
export async function lookAhead(venue: Venue, signal?: AbortSignal): Promise<Supply | undefined> {
  try {
    const supply = await readSupply(venue, signal);
    const victims = firstToRead(placeholdersFor(supply.caller, supply.placeholders, venue));
    return victims.length > 0 ? { ...supply, startds: await readStartds(venue, victims, signal) } : supply;
  } catch {
    return undefined;
  }
}
