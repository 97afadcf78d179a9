import type { ClassAd } from "../../../classad/ad";
import type { DrainSpeed } from "../../../tools/condor-drain";
import { toSlot } from "../../model/slot";

/** What `estimateEvictions` needs of a slot, evaluated. */
export const EVICTION_ATTRIBUTES = [
  ...["Name", "JobId", "RemoteUser", "Cpus", "TotalJobRunTime", "LastHeardFrom"],
  ...["RetirementTimeRemaining", "MachineMaxVacateTime"],
];

/** What a drain does to a job that does not end by itself first. */
export interface Eviction {
  readonly machine: string;
  readonly jobId: string;
  readonly user: string | undefined;
  /** `within`: no later than `inSeconds`. `unpublished`: the slot does not say, so it may be at once. */
  readonly when: "atOnce" | "unpublished" | "within" | "later";
  readonly inSeconds: number;
  /** All that the job will have run by then. What it has checkpointed does not show in a slot's ad. */
  readonly coreHours: number;
}

/** The evictions of a drain that starts at `now`, in seconds since 1970. Soonest first. */
export function estimateEvictions(slots: readonly ClassAd[], speed: DrainSpeed, now: number): Eviction[] {
  return slots
    .flatMap((ad) => {
      const { startd, jobId, user, cpus } = toSlot(ad);
      if (jobId === undefined) return [];
      // The collector's copy can be minutes old.
      const age = Math.max(0, now - (ad.number("LastHeardFrom") ?? now));
      const timing = speed === "graceful" ? retirementOf(ad, age) : AT_ONCE;
      const runTime = (ad.number("TotalJobRunTime") ?? 0) + age + timing.inSeconds;
      return { machine: startd, jobId, user, ...timing, coreHours: (cpus * runTime) / 3600 };
    })
    .sort((a, b) => a.inSeconds - b.inSeconds);
}

const AT_ONCE = { when: "atOnce", inSeconds: 0 } as const;

/**
 * A job's time to shut down comes out of its retirement time, so with no more retirement time left than
 * MachineMaxVacateTime it is evicted at once. That is so under HTCondor's defaults.
 */
function retirementOf(slot: ClassAd, age: number): Pick<Eviction, "when" | "inSeconds"> {
  const published = slot.number("RetirementTimeRemaining");
  if (published === undefined) return { when: "unpublished", inSeconds: 0 };
  const vacate = slot.number("MachineMaxVacateTime");
  const inSeconds = published - age - (vacate ?? 0);
  if (inSeconds <= 0) return AT_ONCE;
  // MachineMaxVacateTime may depend on the job, and then cannot be evaluated in the slot's ad alone.
  return { when: vacate === undefined ? "within" : "later", inSeconds };
}
