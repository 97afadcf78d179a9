import { groupBy, sum } from "../model/group";
import type { JobState } from "../model/job";
import { toQueue } from "../model/queue";
import type { QueuedJob } from "./runs";

export interface Hold {
  /** With "…" for what differs from job to job. */
  readonly reason: string;
  readonly code: number | null;
  readonly jobs: number;
  readonly users: number;
}

export interface MemoryUse {
  readonly jobs: number;
  readonly requestedMiB: number;
  readonly usedMiB: number;
  /** Job by job, so that one which takes too much does not hide another's waste. */
  readonly unusedMiB: number;
  readonly jobsOverRequest: number;
}

export interface Memory extends MemoryUse {
  /** Running jobs that have not reported their use. They are in none of the sums. */
  readonly unreportedJobs: number;
  /** The most unused first. */
  readonly users: readonly (MemoryUse & { readonly name: string })[];
}

export type JobCounts = Readonly<Record<"running" | "idle" | "held", number>>;

export function countJobs(jobs: readonly QueuedJob[]): JobCounts {
  const inState = (wanted: JobState) => sum(jobs, ({ state }) => Number(state === wanted));
  return { running: inState("running"), idle: inState("idle"), held: inState("held") };
}

/** The most jobs first. */
export function holdsOf(jobs: readonly QueuedJob[]): Hold[] {
  const { holds } = toQueue(jobs.filter(({ state }) => state === "held"));
  return [...holds.values()].map(({ name, jobs: held }) => ({
    reason: name,
    code: held[0]?.holdCode ?? null,
    jobs: held.length,
    users: new Set(held.map(({ owner }) => owner)).size,
  }));
}

/** Of the jobs that run in slots. */
export function memoryOf(jobs: readonly QueuedJob[]): Memory {
  const running = jobs.filter(({ state, slot }) => state === "running" && slot !== undefined);
  const reported = running.filter(({ requestedMiB, usedMiB }) => requestedMiB !== undefined && usedMiB !== undefined);
  const users = groupBy(
    reported,
    ({ owner }) => owner,
    (own, name) => ({ name, ...useOf(own) }),
  );
  return {
    ...useOf(reported),
    unreportedJobs: running.length - reported.length,
    users: [...users.values()].sort((a, b) => b.unusedMiB - a.unusedMiB),
  };
}

function useOf(jobs: readonly QueuedJob[]): MemoryUse {
  return {
    jobs: jobs.length,
    requestedMiB: sum(jobs, ({ requestedMiB = 0 }) => requestedMiB),
    usedMiB: sum(jobs, ({ usedMiB = 0 }) => usedMiB),
    unusedMiB: sum(jobs, ({ requestedMiB = 0, usedMiB = 0 }) => Math.max(0, requestedMiB - usedMiB)),
    jobsOverRequest: sum(jobs, ({ requestedMiB = 0, usedMiB = 0 }) => Number(usedMiB > requestedMiB)),
  };
}
