import { count, duration, someOf } from "../../../text/wording";
import type { DrainSpeed } from "../../../tools/condor-drain";
import { estimateEvictions, type Eviction } from "./evictions";
import type { Startd } from "./startd";

/** Gravest first. Each is given the seconds that its jobs have left, in order. */
const FATES = {
  atOnce: () => "will be evicted at once",
  unpublished: () => "may be evicted at once (no retirement time is published)",
  within: (waits) => `will be evicted at some time within ${duration(waits.at(-1) ?? 0)}`,
  later: (waits) => `will be evicted in about ${rangeOf(waits)}, if still running`,
} satisfies Record<Eviction["when"], (waits: readonly number[]) => string>;

const AFTERMATH = "An evicted job goes back to its queue, and loses the work that it has not checkpointed.";
const MANNERS: Record<DrainSpeed, string[]> = {
  graceful: [],
  quick: ["A quick drain gives no retirement time. Jobs get only their vacate time to shut down."],
  fast: ["A fast drain kills the jobs, with no time to shut down or to checkpoint."],
};

/** A sentence for each fate, and not for each job or machine, so that a plan for hundreds still fits in a dialog. */
export function describeEvictions(startds: readonly Startd[], speed: DrainSpeed, manner = MANNERS[speed]): string[] {
  const now = Date.now() / 1000;
  // An ad straight from a startd is fresh, whatever its clock says.
  const evictions = startds
    .flatMap(({ ads, anchor, direct }) =>
      estimateEvictions(ads, speed, direct ? (anchor.number("LastHeardFrom") ?? now) : now),
    )
    .sort((a, b) => a.inSeconds - b.inSeconds);
  if (evictions.length === 0) return [`No job is running on ${machinesIn(startds.map(({ name }) => name))}.`];

  const fates = Object.entries(FATES).flatMap(([when, describe]) => {
    const group = evictions.filter((eviction) => eviction.when === when);
    return group.length === 0 ? [] : describeGroup(group, describe(group.map(({ inSeconds }) => inSeconds)));
  });
  return [...fates, describeLoss(evictions), ...manner, AFTERMATH];
}

/** The machine by name, or how many there are. */
export function machinesIn(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  return distinct.length === 1 ? distinct.join() : count(distinct.length, "machine");
}

function describeGroup(group: readonly Eviction[], fate: string): string {
  const spread = group.some(({ machine }) => machine !== group[0]?.machine);
  const jobs = group.map(
    ({ jobId, user = "an unknown user", machine }) => `${jobId} (${user}${spread ? `, on ${machine}` : ""})`,
  );
  const where = machinesIn(group.map(({ machine }) => machine));
  return `${count(group.length, "running job")} on ${where} ${fate}: ${someOf(jobs)}.`;
}

function describeLoss(evictions: readonly Eviction[]): string {
  const atOnce = evictions.filter(({ inSeconds }) => inSeconds === 0);
  if (atOnce.length === evictions.length) return `In all, ${coreHoursOf(evictions)} would be lost.`;
  const certain = atOnce.length > 0 ? `, ${coreHoursOf(atOnce)} at once` : "";
  return `In all, ${coreHoursOf(evictions)} would be lost if no job ends in time${certain}.`;
}

function coreHoursOf(evictions: readonly Eviction[]): string {
  const total = evictions.reduce((sum, { coreHours }) => sum + coreHours, 0);
  return total < 0.1 ? "under 0.1 core-hours" : `about ${total.toFixed(total < 10 ? 1 : 0)} core-hours`;
}

function rangeOf(waits: readonly number[]): string {
  const [soonest, latest] = [duration(waits[0] ?? 0), duration(waits.at(-1) ?? 0)];
  return soonest === latest ? soonest : `${soonest} to ${latest}`;
}
