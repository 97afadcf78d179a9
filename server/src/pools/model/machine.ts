import type { ClassAd } from "../../classad/ad";
import { groupBy, type Members } from "./group";
import { type Slot, toSlot } from "./slot";

/** One startd and its slots, since that is what a drain acts on. A host nearly always has just one. */
export interface Machine {
  readonly name: string;
  readonly slots: Members<Slot>;
  readonly draining: boolean;
  readonly drainReason: string | undefined;
  readonly vmOffline: string | undefined;
}

export function toMachines(ads: readonly ClassAd[]): ReadonlyMap<string, Machine> {
  return groupBy(ads.map(toSlot), ({ startd }) => startd, toMachine);
}

export function* slotsOn(machines: Iterable<Machine>): Iterable<Slot> {
  for (const { slots } of machines) yield* slots;
}

function toMachine(slots: Members<Slot>, name: string): Machine {
  // The ad of a dynamic slot that is gone can linger in the collector, so its parent is the better witness.
  const draining = slots.find((slot) => slot.draining && slot.type !== "Dynamic");
  const vmOffline = slots.find((slot) => slot.vmOffline !== undefined && slot.type !== "Dynamic")?.vmOffline;
  return { name, slots, draining: draining !== undefined, drainReason: draining?.drainReason, vmOffline };
}
