import type { ClassAd } from "../../classad/ad";
import { printExpression } from "../../classad/printer";
import { naturalOrder, partition } from "./group";
import type { Machine } from "./machine";
import type { Slot } from "./slot";
import { type Use, useOf } from "./use";

/** A machine, and those of its slots that are asked for. */
export interface MachinePart {
  readonly machine: Machine;
  readonly slots: readonly Slot[];
}

export interface SlotGroup {
  readonly machines: ReadonlyMap<string, MachinePart>;
  readonly slots: number;
  readonly draining: number;
  readonly use: Use;
}

/** By slot name, the value of an attribute as it is shown. Without an attribute, all are "". */
export function valuesBySlot(ads: readonly ClassAd[], attribute: string | undefined): ReadonlyMap<string, string> {
  function valueOf(ad: ClassAd): string {
    if (attribute === undefined) return "";
    const value = ad.lookup(attribute);
    return ad.string(attribute) ?? (value ? printExpression(value) : "undefined");
  }
  return new Map(ads.map((ad) => [ad.string("Name") ?? "", valueOf(ad)]));
}

/** A slot with no key is left out. A machine is in every group that has one of its slots. */
export function groupSlots(
  machines: Iterable<Machine>,
  keyOf: (slot: Slot) => string | undefined,
): ReadonlyMap<string, SlotGroup> {
  const groups = new Map<string, Map<string, MachinePart>>();
  for (const machine of machines) {
    const chosen = machine.slots.filter((slot) => keyOf(slot) !== undefined);
    for (const [key, slots] of partition(chosen, (slot) => keyOf(slot) ?? "")) {
      const parts = groups.get(key) ?? new Map<string, MachinePart>();
      groups.set(key, parts.set(machine.name, { machine, slots }));
    }
  }
  return new Map([...groups].sort(([a], [b]) => naturalOrder(a, b)).map(([key, parts]) => [key, toGroup(parts)]));
}

function toGroup(machines: ReadonlyMap<string, MachinePart>): SlotGroup {
  const parts = [...machines.values()];
  const slots = parts.flatMap((part) => part.slots);
  const draining = parts.filter(({ machine }) => machine.draining).length;
  return { machines, slots: slots.length, draining, use: useOf(slots) };
}
