import type { ClassAd } from "../../classad/ad";
import { groupBy, indexBy } from "./group";
import { type Job, type JobState, toJob } from "./job";

export type Tally = ReadonlyMap<JobState, number>;

export interface Owner {
  readonly name: string;
  readonly jobs: ReadonlyMap<string, Job>;
  readonly tally: Tally;
}

export interface Queue {
  readonly owners: ReadonlyMap<string, Owner>;
  readonly size: number;
  readonly tally: Tally;
}

export function toQueue(ads: readonly ClassAd[]): Queue {
  const jobs = ads.map(toJob);
  return { owners: groupBy(jobs, ({ owner }) => owner, toOwner), size: jobs.length, tally: tallyOf(jobs) };
}

function toOwner(jobs: readonly Job[], name: string): Owner {
  return { name, jobs: indexBy(jobs, ({ id }) => id), tally: tallyOf(jobs) };
}

function tallyOf(jobs: readonly Job[]): Tally {
  const tally = new Map<JobState, number>();
  for (const { state } of jobs) tally.set(state, (tally.get(state) ?? 0) + 1);
  return tally;
}
