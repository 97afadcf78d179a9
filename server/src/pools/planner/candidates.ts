import type { ClassAd } from "../../classad/ad";
import { EVICTION_ATTRIBUTES } from "../actions/daemons/evictions";
import { BROKEN_ATTRIBUTES, withoutBroken } from "../model/broken-slots";
import { partition } from "../model/group";
import { SILENT_SECONDS } from "../model/health";
import { SLOT_ATTRIBUTES, toSlot } from "../model/slot";
import { type Circumstances, type Toll, tollOf } from "./toll";

/** What `candidatesOf` needs of a slot. */
export const CANDIDATE_ATTRIBUTES = [
  ...new Set([
    ...SLOT_ATTRIBUTES,
    ...EVICTION_ATTRIBUTES,
    ...BROKEN_ATTRIBUTES,
    ...["TotalSlotCpus", "TotalSlotMemory", "TotalSlotGPUs", "NumDynamicSlots", "BackfillSlot", "Offline", "Absent"],
  ]),
];

/** A startd, and what draining it would cost. */
export interface Candidate extends Toll {
  readonly name: string;
  readonly cores: number;
  readonly memoryMiB: number;
  readonly gpus: number;
  /** The slots that outlast its jobs. */
  readonly lasting: readonly ClassAd[];
  readonly draining: boolean;
  readonly drainReason: string | undefined;
  /** It has stopped reporting, or its jobs' slots are not listed, so its ads prove nothing. */
  readonly silent: boolean;
}

/** The machines that are switched on, with those of their slots that work. */
export function candidatesOf(slots: readonly ClassAd[], circumstances: Circumstances): Candidate[] {
  return [...partition(withoutBroken(slots), (ad) => toSlot(ad).startd)].flatMap(([name, ads]) => {
    const lasting = ads.filter((ad) => !isDynamic(ad));
    const [anchor] = lasting;
    if (!anchor || anchor.boolean("Offline") || anchor.boolean("Absent")) return [];
    const { draining, drainReason } = toSlot(anchor);
    const { now } = circumstances;
    const silent = now - (anchor.number("LastHeardFrom") ?? now) > SILENT_SECONDS || hidesJobs(ads);
    const present = withoutGhosts(ads);
    return { name, lasting, draining, drainReason, silent, ...sizeOf(present), ...tollOf(present, circumstances) };
  });
}

/** Of one startd's slots. The ad of a dynamic slot can outlive it in the collector. */
export function withoutGhosts(ads: readonly ClassAd[]): readonly ClassAd[] {
  const lasting = ads.filter((ad) => !isDynamic(ad));
  const parents = lasting.filter((ad) => ad.string("SlotType") === "Partitionable");
  return parents.length > 0 && parents.every((ad) => ad.number("NumDynamicSlots") === 0) ? lasting : ads;
}

/** A collector may be told to drop dynamic slots, and then a full machine would pass for an empty one. */
export function hidesJobs(ads: readonly ClassAd[]): boolean {
  return !ads.some(isDynamic) && ads.some((ad) => (ad.number("NumDynamicSlots") ?? 0) > 0);
}

function isDynamic(ad: ClassAd): boolean {
  return ad.string("SlotType") === "Dynamic";
}

function sizeOf(ads: readonly ClassAd[]) {
  // A backfill slot offers the same hardware a second time.
  const own = ads.filter((ad) => !ad.boolean("BackfillSlot"));
  const lasting = own.filter((ad) => !isDynamic(ad));
  const sum = (some: readonly ClassAd[], name: string) => some.reduce((all, ad) => all + (ad.number(name) ?? 0), 0);
  // The parent's total holds even when the collector has not yet heard of all its children.
  const total = (name: string) => Math.round(sum(lasting, `TotalSlot${name}`) || sum(own, name));
  return { cores: total("Cpus"), memoryMiB: total("Memory"), gpus: total("GPUs") };
}
