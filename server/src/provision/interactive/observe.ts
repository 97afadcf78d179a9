/** Reads the schedd. If that cannot be seen it rejects, so that an unseen stock is never taken for an empty one. */
import type { ClassAd } from "../../classad/ad";
import { DEFAULT_INTERVAL_SECONDS } from "../../pools/settings/controller";
import { findQueue, ownHistory, ownJobs, type Queue } from "../own-jobs";
import { ROUNDS_A_LIFE, type World } from "./model";
import { ENDING_ATTRIBUTES, endingsOf } from "./past";
import { keptFor, PLACEHOLDER_ATTRIBUTES, toPlaceholder } from "./placeholder";
import { readRoster, type Roster } from "./roster";
import { ownersOf } from "./schedule";
import type { Stock } from "./stock";

/** Where a stock's placeholders are. */
export interface Shelf extends Queue {
  readonly roster: Roster;
  /** For those of every owner, past and present. */
  readonly constraint: string;
}

/** The world, and what acting on it needs besides. */
export interface Sight extends World {
  readonly shelf: Shelf;
}

/** It knows no endings or claims yet: see `withPast` and `withClaims`. */
export async function observe(stock: Stock, signal?: AbortSignal): Promise<Sight> {
  const { settings, tag, controller } = stock;
  const queue = await findQueue(stock, signal);
  const roster = await readRoster(queue, signal);
  const owners = new Set([tag.account, ...ownersOf(settings), ...roster.users]);
  const shelf = { ...queue, roster, constraint: keptFor(tag, [...owners]) };
  const intervalSeconds = controller?.interval ?? DEFAULT_INTERVAL_SECONDS;
  const lifeSeconds = Math.ceil(Math.max(settings.lifeMinutes * 60, ROUNDS_A_LIFE * intervalSeconds));
  return { shelf, settings, lifeSeconds, intervalSeconds, endings: [], ...(await readShelf(shelf, signal)) };
}

export async function readShelf(shelf: Shelf, signal?: AbortSignal) {
  const { ours, newer } = await ownJobs(shelf, PLACEHOLDER_ATTRIBUTES, signal);
  // It is by the schedd's clock that placeholders end.
  const now = ours[0]?.number("ServerTime") ?? Math.floor(Date.now() / 1000);
  const read = (ad: ClassAd) => toPlaceholder(ad, now);
  return { now, placeholders: ours.map(read), newer: newer.map(read) };
}

/** Reading the history costs the schedd a process, so a round asks only before a launch. `most` is how many to read. */
export async function withPast(sight: Sight, signal?: AbortSignal, most?: number) {
  const attributes = [...PLACEHOLDER_ATTRIBUTES, ...ENDING_ATTRIBUTES];
  const history = await ownHistory(sight.shelf, attributes, signal, most);
  return {
    sight: { ...sight, endings: endingsOf(sight.placeholders, history ?? [], sight.now) },
    /** Undefined where the schedd offers none. */
    history: history?.map((ad) => toPlaceholder(ad, sight.now)),
  };
}
