/** What a plan says of its jobs, in a few lines however many they are. */
import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { isOnMachine } from "../../jobs/states";
import { toJob } from "../../model/job";
import { UNIVERSE } from "../../model/universe";
import type { QueuedJob } from "./find-jobs";

export const SUMMARY_ATTRIBUTES = [
  ...["Owner", "JobUniverse", "RequestCpus", "CpusProvisioned", "JobCurrentStartDate", "ServerTime"],
  ...["JobMaterializeNextProcId", "TotalSubmitProcs"],
];
const MOST_NAMED = 5;

export function describeJobs(jobs: readonly QueuedJob[]): string {
  const schedds = someOf([...new Set(jobs.map(({ schedd }) => schedd))], MOST_NAMED);
  const states = tally(jobs.map(({ ad }) => toJob(ad).state));
  return `${count(jobs.length, "job")} on ${schedds}: ${states}. Owned by ${tally(jobs.map(({ ad }) => toJob(ad).owner))}.`;
}

/** The commonest first: "alice (3), bob (1)". */
export function tally(values: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const entries = [...counts].sort(([, a], [, b]) => b - a).map(([value, amount]) => `${value} (${amount})`);
  return someOf(entries, MOST_NAMED);
}

/** For an action that stops jobs. Times are the schedd's own, so this machine's clock does not matter. */
export function describeLoss(jobs: readonly QueuedJob[]): string[] {
  const running = jobs.filter(({ ad }) => isOnMachine(ad));
  if (running.length === 0) return [];
  const hours = running.reduce((sum, { ad }) => sum + coreSeconds(ad), 0) / 3600;
  const lost = hours < 0.1 ? "less than 0.1" : `about ${hours.toFixed(hours < 10 ? 1 : 0)}`;
  const inUniverse = (universe: number) => running.some(({ ad }) => ad.number("JobUniverse") === universe);
  return [
    `${count(running.length, "running job")} will be stopped, losing ${lost} core-hours, but for any checkpoints.`,
    ...(inUniverse(UNIVERSE.scheduler)
      ? ["A scheduler-universe job is among them. If it is DAGMan, its whole workflow is affected."]
      : []),
    ...(inUniverse(UNIVERSE.parallel)
      ? ["A parallel job is among them. HTCondor stops all of its cluster together."]
      : []),
  ];
}

function coreSeconds(ad: ClassAd): number {
  const now = ad.number("ServerTime") ?? Date.now() / 1000;
  const cores = ad.number("CpusProvisioned") ?? ad.number("RequestCpus") ?? 1;
  return cores * Math.max(0, now - (ad.number("JobCurrentStartDate") ?? now));
}
