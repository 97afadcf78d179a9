import type { ClassAd } from "../../classad/ad";
import { groupBy, indexBy } from "./group";
import { isInUse, type Slot, toSlot } from "./slot";

/** One startd and its slots, since that is what a drain acts on. A host nearly always has just one. */
export interface Machine {
  readonly name: string;
  readonly slots: ReadonlyMap<string, Slot>;
  readonly cpus: number;
  readonly cpusInUse: number;
  readonly draining: boolean;
  readonly drainReason: string | undefined;
}

export function toMachines(ads: readonly ClassAd[]): ReadonlyMap<string, Machine> {
  return groupBy(ads.map(toSlot), ({ startd }) => startd, toMachine);
}

function toMachine(slots: readonly Slot[], name: string): Machine {
  // The ad of a dynamic slot that is gone can linger in the collector, so its parent is the better witness.
  const draining = slots.find((slot) => slot.draining && slot.type !== "Dynamic");
  return {
    name,
    slots: indexBy(slots, (slot) => slot.name.split("@", 1).join("")),
    cpus: totalCpus(slots),
    cpusInUse: totalCpus(slots.filter(isInUse)),
    draining: draining !== undefined,
    drainReason: draining?.drainReason,
  };
}

function totalCpus(slots: readonly Slot[]): number {
  return slots.reduce((sum, { cpus }) => sum + cpus, 0);
}
