/** The machines that are set up to host guests. */
import type { ClassAd } from "../../../classad/ad";
import { toSlot } from "../../../pools/model/slot";
import type { Pool } from "../../../pools/pool";
import { QEMU_ACCELERATOR, QEMU_PATH } from "../../../recipes/vm/names";
import { isOffline, OFFLINE_ATTRIBUTES, type OfflineHost, offlineOf, oneSlotEach } from "./offline";

const SELECTION = {
  constraint: `${QEMU_PATH} =!= undefined || HasVM =?= true || VMOfflineReason =!= undefined`,
  attributes: [...OFFLINE_ATTRIBUTES, "OpSys", "VM_Type", QEMU_PATH, QEMU_ACCELERATOR],
};

/** `poolkeeper vm hosts --format json` prints this, so its fields are public. */
export interface VmHost {
  readonly machine: string;
  readonly system: string;
  /** The accelerator, if it offers QEMU to ordinary jobs. */
  readonly qemu?: string;
  /** If it offers the vm universe now. */
  readonly vmType?: string;
  readonly offline?: Omit<OfflineHost, "machine">;
}

export async function listHosts(pool: Pool, signal?: AbortSignal): Promise<VmHost[]> {
  return oneSlotEach(await pool.source.slots(SELECTION, signal)).map(toHost);
}

function toHost(slot: ClassAd): VmHost {
  return {
    machine: toSlot(slot).startd,
    system: slot.string("OpSys") ?? "",
    qemu: slot.string(QEMU_PATH) === undefined ? undefined : (slot.string(QEMU_ACCELERATOR) ?? "tcg"),
    vmType: slot.boolean("HasVM") ? slot.string("VM_Type") : undefined,
    offline: isOffline(slot) ? offlineOf(slot) : undefined,
  };
}
