import { NEWEST } from "../../../../server/src/catalog/release";
import { readAds } from "../../../../server/src/classad/ad-reader";
import { planDrain } from "../../../../server/src/pools/planner/plan";
import { systemHost } from "../../../../server/src/tools/system-host";
import { slotAd, toLong } from "../scripted-pool";

export const NOW = 1_800_000_000;
export const HOST = systemHost(NEWEST, new Date(NOW * 1000));

/** The slots of a partitionable machine. A job is its cores, the seconds it has run, and its retirement left. */
export function machine(name, cores, jobs = [], more = {}) {
  const common = { LastHeardFrom: NOW, MachineMaxVacateTime: 600, ...more };
  const parent = {
    ...{ PartitionableSlot: true, NumDynamicSlots: jobs.length, Memory: 0, TotalSlotMemory: cores * 1024 },
    ...{ Cpus: jobs.reduce((left, [used]) => left - used, cores), TotalSlotCpus: cores },
  };
  const children = jobs.map(([Cpus, TotalJobRunTime, RetirementTimeRemaining = 0], index) => {
    const job = { State: "Claimed", JobId: `${index + 1}.0`, RemoteUser: "alice", TotalJobRunTime };
    return slotAd(`slot1_${index + 1}@${name}`, { ...job, Cpus, RetirementTimeRemaining, ...common });
  });
  return [slotAd(`slot1@${name}`, { ...parent, ...common }), ...children];
}

/** A string that starts with = is an expression. */
export const adsOf = (records) =>
  readAds(Buffer.from(toLong(records).replace(/ = ("=.*")$/gm, (_, text) => ` = ${JSON.parse(text).slice(1)}`)));

export const planFor = (machines, goal, more = {}) =>
  planDrain(adsOf(machines.flat()), { goal, cap: "100%", ...more }, HOST);

export const namesOf = (machines) => machines.map(({ name }) => name);
