/** A collector keeps an ad for many minutes after its last update, so that one is there proves little. */
import { setTimeout as pause } from "node:timers/promises";
import type { ClassAd } from "../../../classad/ad";
import type { End } from "../end";
import { type Listing, nameOf } from "../listing";
import { listingOf } from "./check";

/** For an update that was on its way. */
const SECOND_LOOK_MS = 2000;

export type Arrival = "fresh" | "stale" | "missing";

/**
 * Tells how each of some ads, as their own collector has them, has arrived at another. Both copies are dated by the
 * daemon that sent them, so the hosts' clocks need not agree.
 */
export async function arrivalsAt(to: End, originals: readonly ClassAd[]): Promise<(original: ClassAd) => Arrival> {
  const first = compare(await listingOf(to));
  if (originals.every((ad) => first(ad) === "fresh")) return first;
  await pause(SECOND_LOOK_MS, undefined, { signal: to.signal });
  return compare(await to.newListing());
}

/** Whether the collector is too young to have been sent these ads. */
export function startedSince({ collector }: Listing, originals: readonly ClassAd[]): boolean {
  return originals.every((ad) => sentAt(ad) <= (collector?.number("DaemonStartTime") ?? 0));
}

function compare(listing: Listing): (original: ClassAd) => Arrival {
  const copies = new Map(listing.ads.map((ad) => [keyOf(ad), ad]));
  return (original) => {
    const copy = copies.get(keyOf(original));
    if (!copy) return "missing";
    return sentAt(copy) >= sentAt(original) ? "fresh" : "stale";
  };
}

const keyOf = (ad: ClassAd) => `${ad.string("MyType") ?? ""} ${nameOf(ad)}`;
const sentAt = (ad: ClassAd) => ad.number("MyCurrentTime") ?? Infinity;
