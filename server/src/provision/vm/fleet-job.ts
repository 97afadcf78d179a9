/** A VM job as the controller reads it, with the marks by which a round tells later ones what it saw. */
import type { ClassAd } from "../../classad/ad";
import { toVmJob, VM_JOB_ATTRIBUTES } from "./launch/vm-job";
import type { FleetJob } from "./sight";

/** A mark is a time by which the run that it speaks of had started, so it says nothing of a later run. */
export const MARKS = { joined: "PoolkeeperJoined", worked: "PoolkeeperWorked" } as const;
export const STARTED = "JobCurrentStartDate";
const HELD_BY_HAND = 1;

export const FLEET_JOB_ATTRIBUTES = [
  ...VM_JOB_ATTRIBUTES,
  ...Object.values(MARKS),
  ...[STARTED, "JobCurrentStartExecutingDate", "TransferringInput", "CumulativeSuspensionTime", "HoldReasonCode"],
];

export function toFleetJob(ad: ClassAd): FleetJob {
  const job = toVmJob(ad);
  const startedAt = ad.number(STARTED);
  const has = (mark: string) => (ad.number(mark) ?? -1) >= (startedAt ?? Infinity);
  const executing = Math.max(startedAt ?? job.since, ad.number("JobCurrentStartExecutingDate") ?? 0);
  // That is the sum over all its runs, which errs on the side of patience.
  const awakeSince = executing + (ad.number("CumulativeSuspensionTime") ?? 0);
  return {
    ...job,
    startedAt,
    awakeSince: job.state === "running" && !ad.boolean("TransferringInput") ? awakeSince : undefined,
    heldByHand: job.state === "held" && ad.number("HoldReasonCode") === HELD_BY_HAND,
    seen: has(MARKS.worked) ? "worked" : has(MARKS.joined) ? "joined" : undefined,
  };
}
