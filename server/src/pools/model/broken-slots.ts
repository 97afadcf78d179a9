/**
 * From 24.2 a startd takes a slot out of service, as when a job leaves a process that cannot be killed.
 * Such a slot has no cores left, but its TotalSlot amounts stay, and so does its share of its parent's.
 */
import type { ClassAd, Entry } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { partition } from "./group";
import { parentNameOf } from "./slot";

const RESOURCES = ["Cpus", "Memory", "Disk", "GPUs"];
const TOTALS = RESOURCES.map((name) => `TotalSlot${name}`);

/** What is read here, beyond `SLOT_ATTRIBUTES`. */
export const BROKEN_ATTRIBUTES = ["NumDynamicSlots", ...TOTALS];

/** A dynamic slot counts as part of its parent, and need not be read unless it is broken: that share never comes free. */
export const LASTING_OR_BROKEN = "DynamicSlot =!= true || SlotBrokenReason =!= undefined";

export function whyBroken(slot: ClassAd): string | undefined {
  return slot.string("SlotBrokenReason");
}

/** The slots that work, each partitionable one less what its broken dynamic slots hold. */
export function withoutBroken(slots: readonly ClassAd[]): readonly ClassAd[] {
  const broken = slots.filter((ad) => whyBroken(ad) !== undefined);
  if (broken.length === 0) return slots;
  const byParent = partition(broken, parentNameOf);
  return slots.flatMap((ad) => {
    if (whyBroken(ad) !== undefined) return [];
    const parts = byParent.get(ad.string("Name") ?? "");
    if (!parts) return [ad];
    const lost = (total: string) => parts.reduce((sum, part) => sum + (part.number(total) ?? 0), 0);
    const less = (name: string, amount: number) => entryOf(name, (ad.number(name) ?? NaN) - amount);
    return [
      ad.with([...TOTALS.flatMap((total) => less(total, lost(total))), ...less("NumDynamicSlots", parts.length)]),
    ];
  });
}

/** A broken slot with the amounts that it had. */
export function mended(slot: ClassAd): ClassAd {
  return slot.with(RESOURCES.flatMap((name) => entryOf(name, slot.number(`TotalSlot${name}`) ?? NaN)));
}

/** Nothing for an amount that the ad does not give. */
function entryOf(name: string, amount: number): Entry[] {
  return Number.isFinite(amount) ? [[name, literal(BigInt(Math.max(0, Math.floor(amount))))]] : [];
}
