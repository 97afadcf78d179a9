import type { ClassAd } from "../../../classad/ad";
import { toSlot } from "../../model/slot";
import { count, duration, someOf } from "../../../text/wording";

/** Gravest first. Each is given the seconds that its jobs have left. */
const FATES = {
  atOnce: () => "will be evicted at once",
  unpublished: () => "may be evicted at once (no retirement time is published)",
  within: (waits) => `will be evicted at some time within ${duration(Math.max(...waits))}`,
  later: (waits) => `will be evicted in about ${rangeOf(waits)}, if still running`,
} satisfies Record<string, (waits: readonly number[]) => string>;

/**
 * What a graceful drain does to the jobs on these slots. A sentence for each fate and not for each time, so that the
 * plan for a machine with hundreds of jobs still fits in a dialog.
 */
export function describeEvictions(machine: string, slots: readonly ClassAd[]): string[] {
  const jobs = slots
    .flatMap((ad) => {
      const { jobId, user = "an unknown user" } = toSlot(ad);
      return jobId === undefined ? [] : [{ name: `${jobId} (${user})`, ...fateOf(ad) }];
    })
    .sort((a, b) => a.wait - b.wait);
  if (jobs.length === 0) return [`No job is running on ${machine}.`];

  const sentences = Object.entries(FATES).flatMap(([fate, describe]) => {
    const group = jobs.filter((job) => job.fate === fate);
    if (group.length === 0) return [];
    const [waits, names] = [group.map(({ wait }) => wait), group.map(({ name }) => name)];
    return [`${count(group.length, "running job")} on ${machine} ${describe(waits)}: ${someOf(names)}.`];
  });
  return [...sentences, "An evicted job goes back to its queue, and loses the work that it has not checkpointed."];
}

/**
 * A job's time to shut down comes out of its retirement time, so with no more retirement time left than
 * MachineMaxVacateTime it is evicted at once. That is so under HTCondor's defaults.
 */
function fateOf(slot: ClassAd): { fate: keyof typeof FATES; wait: number } {
  const retirement = slot.number("RetirementTimeRemaining");
  const vacate = slot.number("MachineMaxVacateTime");
  if (retirement === undefined) return { fate: "unpublished", wait: 0 };
  if (retirement <= (vacate ?? 0)) return { fate: "atOnce", wait: 0 };
  // MachineMaxVacateTime may depend on the job, and then cannot be evaluated in the slot's ad alone.
  if (vacate === undefined) return { fate: "within", wait: retirement };
  return { fate: "later", wait: retirement - vacate };
}

function rangeOf(waits: readonly number[]): string {
  const [soonest, latest] = [duration(Math.min(...waits)), duration(Math.max(...waits))];
  return soonest === latest ? soonest : `${soonest} to ${latest}`;
}
