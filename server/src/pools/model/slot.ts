import type { ClassAd } from "../../classad/ad";

export const SLOT_ATTRIBUTES = [
  ...["Name", "Machine", "SlotType", "State", "Activity", "Cpus", "Memory", "GPUs"],
  ...["RemoteUser", "JobId", "Draining", "DrainReason", "COLLECTOR_HOST_STRING", "BackfillSlot", "VMOfflineReason"],
  "SlotBrokenReason",
];

/** By default, a partitionable slot rounds a request for memory up to a multiple of this. */
export const MEMORY_STEP_MIB = 128;

export interface Slot {
  readonly name: string;
  /** The name of the startd that has the slot. It is the host's name, unless STARTD_NAME says otherwise. */
  readonly startd: string;
  readonly host: string;
  readonly type: string;
  /** It offers the hardware of the machine's other slots a second time. */
  readonly backfill: boolean;
  readonly state: string;
  readonly activity: string;
  /** Of a partitionable slot, what its dynamic slots have left over. */
  readonly cpus: number;
  readonly memoryMiB: number;
  readonly gpus: number;
  readonly user: string | undefined;
  readonly jobId: string | undefined;
  readonly draining: boolean;
  readonly drainReason: string | undefined;
  /** The collector that its startd is told to report to. Others may be forwarded its ad. */
  readonly home: string | undefined;
  /** Why a failed launch has taken its machine out of the vm universe, if one has. */
  readonly vmOffline: string | undefined;
  /** Why its startd has taken it out of service, if it has. */
  readonly broken: string | undefined;
}

export function toSlot(ad: ClassAd): Slot {
  const name = ad.string("Name") ?? "(unnamed)";
  const startd = name.slice(name.indexOf("@") + 1);
  return {
    name,
    startd,
    host: ad.string("Machine") ?? startd,
    type: ad.string("SlotType") ?? "Static",
    backfill: ad.boolean("BackfillSlot") ?? false,
    state: ad.string("State") ?? "Unknown",
    activity: ad.string("Activity") ?? "Unknown",
    cpus: ad.number("Cpus") ?? 0,
    memoryMiB: ad.number("Memory") ?? 0,
    gpus: ad.number("GPUs") ?? 0,
    user: ad.string("RemoteUser"),
    jobId: ad.string("JobId"),
    // Not the state: a draining machine's slots stay Claimed while their jobs retire.
    draining: ad.boolean("Draining") ?? false,
    drainReason: ad.string("DrainReason"),
    home: ad.string("COLLECTOR_HOST_STRING"),
    vmOffline: ad.string("VMOfflineReason"),
    broken: ad.string("SlotBrokenReason"),
  };
}

/** `slot1@host` for `slot1_2@host`. A slot that is not dynamic has its own name. */
export function parentNameOf(ad: ClassAd): string {
  return (ad.string("Name") ?? "").replace(/^([^@]*\d)_\d+@/, "$1@");
}

/** A job may push backfill work aside. */
export function isFree({ state, draining, broken }: Slot): boolean {
  return !draining && broken === undefined && (state === "Unclaimed" || state === "Backfill");
}

export function isInUse({ state }: Slot): boolean {
  return state === "Claimed" || state === "Preempting";
}
