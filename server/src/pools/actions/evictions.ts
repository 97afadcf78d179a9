import type { ClassAd } from "../../classad/ad";
import { groupBy } from "../model/group";
import { toSlot } from "../model/slot";
import { count, duration, someOf } from "../wording";

/**
 * What a graceful drain does to the jobs on these slots, in a sentence for each fate.
 * A job's time to shut down comes out of its retirement time, so with no more retirement time left than
 * MachineMaxVacateTime it is evicted at once. That is so under HTCondor's defaults.
 */
export function describeEvictions(machine: string, slots: readonly ClassAd[]): string[] {
  const jobs = slots.flatMap((ad) => {
    const { jobId, user = "an unknown user" } = toSlot(ad);
    return jobId === undefined ? [] : [{ name: `${jobId} (${user})`, ...fateOf(ad) }];
  });
  if (jobs.length === 0) return [`No job is running on ${machine}.`];

  const groups = groupBy(
    jobs,
    ({ fate }) => fate,
    (members, fate) => ({ fate, wait: members[0].wait, names: members.map(({ name }) => name) }),
  );
  const fates = [...groups.values()]
    .sort((a, b) => a.wait - b.wait)
    .map(({ fate, names }) => `${count(names.length, "running job")} on ${machine} ${fate}: ${someOf(names)}.`);
  return [...fates, "An evicted job goes back to its queue, and loses the work that it has not checkpointed."];
}

function fateOf(slot: ClassAd): { wait: number; fate: string } {
  const retirement = slot.number("RetirementTimeRemaining");
  const vacate = slot.number("MachineMaxVacateTime");
  if (retirement === undefined) return { wait: 0, fate: "may be evicted at once (no retirement time is published)" };
  if (retirement <= (vacate ?? 0)) return { wait: 0, fate: "will be evicted at once" };
  // MachineMaxVacateTime may depend on the job, and then cannot be evaluated in the slot's ad alone.
  if (vacate === undefined) return { wait: 0, fate: `will be evicted at some time within ${duration(retirement)}` };
  const wait = retirement - vacate;
  return { wait, fate: `will be evicted in about ${duration(wait)}, if still running` };
}
