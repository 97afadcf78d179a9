/** What the VM pool's collector says of a fleet's guests. */
import type { ClassAd } from "../../classad/ad";
import { unparseValue } from "../../classad/unparse";
import { SLOT_ATTRIBUTES, toSlot } from "../../pools/model/slot";
import { GUEST_FLEET, GUEST_NAME } from "../../recipes/vm/names";
import type { Fleet } from "./fleet";
import type { GuestSlot, Payload } from "./sight";

const ATTRIBUTES = [
  ...SLOT_ATTRIBUTES,
  ...[GUEST_NAME, "LastHeardFrom", "JobStarts", "GlobalJobId", "AuthenticatedIdentity"],
];

export interface SeenSlots {
  readonly slots: readonly GuestSlot[];
  /** When the collector started. It knows nothing of the time before. */
  readonly heardSince: number;
}

export async function observeSlots({ vmPool, settings }: Fleet, signal?: AbortSignal): Promise<SeenSlots> {
  const constraint = `${GUEST_FLEET} =?= ${unparseValue(settings.name)}`;
  const slots = await vmPool.source.slots({ constraint, attributes: ATTRIBUTES }, signal);
  // Afterwards, so that a restart between the two questions cannot make an empty answer look well founded.
  const collectors = await vmPool.source.daemons(
    { constraint: 'MyType == "Collector"', attributes: ["MyType", "StatsLifetime", "MonitorSelfAge"] },
    signal,
  );
  // A collector's own ad has no DaemonStartTime, and appears only some time after its start.
  const ages = collectors.map((ad) => ad.number("StatsLifetime") ?? ad.number("MonitorSelfAge") ?? 0);
  const age = ages.length > 0 ? Math.min(...ages) : 0;
  return { slots: slots.map(toGuestSlot), heardSince: Math.floor(Date.now() / 1000) - age };
}

function toGuestSlot(ad: ClassAd): GuestSlot {
  const { name, host, type, state, activity, cpus, memoryMiB } = toSlot(ad);
  const payload = payloadOf(ad);
  return {
    ...{ name, machine: host, type, state, activity, cores: cpus, memoryMiB, payload },
    guest: ad.string(GUEST_NAME) ?? "",
    identity: ad.string("AuthenticatedIdentity"),
    heardAt: ad.number("LastHeardFrom") ?? 0,
    hasWorked: payload !== undefined || (ad.number("JobStarts") ?? 0) > 0,
  };
}

function payloadOf(ad: ClassAd): Payload | undefined {
  const id = ad.string("JobId");
  return id === undefined
    ? undefined
    : { id, schedd: ad.string("GlobalJobId")?.split("#")[0], user: ad.string("RemoteUser") };
}
