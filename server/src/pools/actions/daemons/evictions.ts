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

/** The evictions of a drain of one startd that starts at `now`, in seconds since 1970. Soonest first. */
export function estimateEvictions(slots: readonly ClassAd[], speed: DrainSpeed, now: number): Eviction[] {
  const busy = slots.filter((ad) => ad.string("JobId") !== undefined);
  const longest = Math.max(0, ...busy.map((ad) => retirementLeft(ad, now) ?? 0));
  return busy
    .map((ad) => {
      const { startd, jobId = "", user, cpus } = toSlot(ad);
      const timing = speed === "graceful" ? timingOf(ad, retirementLeft(ad, now), longest) : AT_ONCE;
      const runTime = (ad.number("TotalJobRunTime") ?? 0) + ageOf(ad, now) + timing.inSeconds;
      return { machine: startd, jobId, user, ...timing, coreHours: (cpus * runTime) / 3600 };
    })
    .sort((a, b) => a.inSeconds - b.inSeconds);
}

const AT_ONCE = { when: "atOnce", inSeconds: 0 } as const;

/**
 * A draining startd takes the time to shut down out of the longest retirement among its jobs, and not out of each job's
 * own. So a job keeps all of its retirement time, unless that reaches into the machine's last minutes.
 */
function timingOf(slot: ClassAd, left: number | undefined, longest: number): Pick<Eviction, "when" | "inSeconds"> {
  if (left === undefined) return { when: "unpublished", inSeconds: 0 };
  const vacate = slot.number("MachineMaxVacateTime");
  const inSeconds = Math.min(left, longest - (vacate ?? 0));
  if (inSeconds <= 0) return AT_ONCE;
  // MachineMaxVacateTime may depend on the job, and then cannot be evaluated in the slot's ad alone.
  return { when: vacate === undefined ? "within" : "later", inSeconds };
}

function retirementLeft(slot: ClassAd, now: number): number | undefined {
  const published = slot.number("RetirementTimeRemaining");
  return published === undefined ? undefined : published - ageOf(slot, now);
}

/** The collector's copy can be minutes old. */
function ageOf(slot: ClassAd, now: number): number {
  return Math.max(0, now - (slot.number("LastHeardFrom") ?? now));
}
