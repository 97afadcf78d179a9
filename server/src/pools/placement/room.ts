/** What one pool could do for some jobs. A pure function of its ads. */
import { NEWEST } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { Evaluator } from "../../classad/evaluator";
import type { Slot } from "../../match/slots";
import { systemHost } from "../../tools/system-host";
import { kindsOf } from "../dashboard/idle-cores";
import { type Kind, Packer } from "../dashboard/packing";
import { reachOf } from "../dashboard/reach";
import { brokenSlots } from "../explain/causes/broken-slots";
import { lackingResource } from "../explain/causes/lacking-resource";
import { noMatch } from "../explain/causes/no-match";
import { slotsRefuse } from "../explain/causes/slots-refuse";
import { assess, type Situation } from "../explain/situation";
import { withoutBroken } from "../model/broken-slots";
import { sum } from "../model/group";
import type { Batch } from "./work";

const ENDLESS = 1e9;
/** The rarer kinds of waiting job are not matched, and are taken to want the same slots. */
const MOST_KINDS = 200;

export interface PoolAds {
  readonly slots: readonly ClassAd[];
  /** The jobs that wait for a slot. Absent if no queue could be read. */
  readonly waiting: readonly ClassAd[] | undefined;
  readonly at: Date;
}

/** `poolkeeper rank --format json` prints this, so its fields are public. */
export interface Room {
  /** A partitionable slot counts once, with its dynamic slots. */
  readonly slots: number;
  readonly fitsNow: number;
  /** Those that fit now, and those that would once their jobs had left. */
  readonly couldFit: number;
  /** How many such jobs the slots have room for now, and would have if they were empty. Of several kinds, the least. */
  readonly roomNow: number;
  readonly roomEmpty: number;
  /** The jobs that already wait, and match a slot that could fit. Absent if that is not known. */
  readonly waiting?: number;
  /** How many of the jobs would start now, if those that already wait went first. */
  readonly startsNow: number;
  /** Why some of the jobs can never run there. */
  readonly misfit?: string;
}

export function measureRoom(batches: readonly Batch[], { slots: listed, waiting, at }: PoolAds): Room {
  const slots = withoutBroken(listed);
  const evaluator = new Evaluator(systemHost(NEWEST, at));
  const packer = new Packer(evaluator);
  const now = Math.floor(at.getTime() / 1000);
  const situations = batches.map(({ ad }) =>
    assess({ job: ad, schedd: "", now, evaluator, slots, alike: [], unchecked: [] }),
  );
  // Each situation has slots of its own, over the same ads.
  const union = (pick: (situation: Situation) => readonly Slot[] | undefined) =>
    new Map(situations.flatMap((situation) => pick(situation) ?? []).map((slot) => [slot.ad, slot]));
  const all = union(({ offers }) => offers?.all);
  const matching = union(({ offers }) => offers?.matching);
  const free = union(({ offers }) => offers?.free);

  function roomFor(ad: ClassAd, offers: readonly ClassAd[], most = ENDLESS): number {
    const kind = { ad, left: most };
    for (const offer of offers) if (kind.left > 0) packer.fill(offer, [kind]);
    return most - kind.left;
  }
  const leastRoom = (offers: readonly ClassAd[]) => Math.min(...batches.map(({ ad }) => roomFor(ad, offers)));

  const emptied = [...matching.values()].map(({ vacated }) => vacated);
  const kinds = kindsAmong(waiting ?? [], slots);
  const tried = kinds.slice(0, MOST_KINDS);
  const rivals = tried.filter(({ ad }) => roomFor(ad, emptied, 1) > 0);
  const demand = sum([...rivals, ...kinds.slice(MOST_KINDS)], ({ left }) => left);

  // A waiting job that has room elsewhere in the pool is not in the way.
  const elsewhere = [...all.values()].filter(({ ad, available }) => available && !free.has(ad));
  for (const { ad } of elsewhere) packer.fill(ad, rivals);
  const ours = batches.map(({ ad, count }) => ({ ad, left: count }));
  for (const ad of free.keys()) packer.fill(ad, [...rivals, ...ours]);

  const misfit = situations.find(({ offers }) => offers?.matching.length === 0);
  return {
    slots: all.size,
    fitsNow: free.size,
    couldFit: matching.size,
    roomNow: leastRoom([...free.keys()]),
    roomEmpty: leastRoom(emptied),
    waiting: waiting && demand,
    startsNow: sum(batches, ({ count }) => count) - sum(ours, ({ left }) => left),
    misfit: misfit && whyNoSlot(misfit, listed),
  };
}

function kindsAmong(jobs: readonly ClassAd[], slots: readonly ClassAd[]): Kind[] {
  const listed = jobs.map((item) => ({ item, lists: [] }));
  return kindsOf(listed, reachOf({ slots, jobs }).jobs).map(({ item }) => item);
}

/** `listed` has the broken slots too. */
function whyNoSlot(situation: Situation, listed: readonly ClassAd[]): string {
  const broken = listed === situation.slots ? undefined : brokenSlots(assess({ ...situation, slots: listed }));
  const finding = broken ?? lackingResource(situation) ?? noMatch(situation) ?? slotsRefuse(situation);
  return finding?.answer ?? "The pool has no slots.";
}
