/** Hosts that a failed launch has taken out of VM service. HTCondor holds no job for it, and tells nobody. */
import type { ClassAd } from "../../../classad/ad";
import { toSlot } from "../../../pools/model/slot";
import type { Pool } from "../../../pools/pool";

export const OFFLINE_ATTRIBUTES = ["Name", "Machine", "SlotType", "HasVM", "VMOfflineReason", "VMOfflineTime"];

export interface OfflineHost {
  /** The startd's name, which `planCure` takes. */
  readonly machine: string;
  /** HTCondor's, such as VMGAHP_ERR_INTERNAL. */
  readonly reason: string;
  /** In seconds since 1970. */
  readonly since?: number;
}

export async function offlineHosts(pool: Pool, signal?: AbortSignal): Promise<OfflineHost[]> {
  const selection = { constraint: "VMOfflineReason =!= undefined", attributes: OFFLINE_ATTRIBUTES };
  const slots = oneSlotEach(await pool.source.slots(selection, signal));
  return slots.filter(isOffline).map((slot) => ({ machine: toSlot(slot).startd, ...offlineOf(slot) }));
}

/** For each startd, by name. The ad of a dynamic slot can outlive its startd, so none of those. */
export function oneSlotEach(slots: readonly ClassAd[]): ClassAd[] {
  const lasting = slots.filter((slot) => toSlot(slot).type !== "Dynamic");
  const byStartd = new Map(lasting.map((slot) => [toSlot(slot).startd, slot]));
  return [...byStartd].sort(([a], [b]) => a.localeCompare(b)).map(([, slot]) => slot);
}

export function offlineOf(slot: ClassAd): Omit<OfflineHost, "machine"> {
  return { reason: toSlot(slot).vmOffline ?? "", since: slot.number("VMOfflineTime") };
}

/** A host that was never set up for VMs has no reason. */
export function isOffline(slot: ClassAd): boolean {
  return slot.boolean("HasVM") !== true && toSlot(slot).vmOffline !== undefined;
}
