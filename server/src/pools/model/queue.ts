import { groupBy, partition } from "./group";
import type { Job, JobState } from "./job";

export type Tally = ReadonlyMap<JobState, number>;

export interface JobGroup {
  readonly name: string;
  readonly jobs: readonly Job[];
  readonly tally: Tally;
}

export interface Owner extends JobGroup {
  readonly batches: ReadonlyMap<string, JobGroup>;
}

export interface Queue {
  readonly size: number;
  readonly tally: Tally;
  readonly held: JobGroup;
  readonly owners: ReadonlyMap<string, Owner>;
  /** The largest first. */
  readonly holds: ReadonlyMap<string, JobGroup>;
}

/** What differs between two holds of one cause: slots, addresses, paths and numbers. */
const PARTICULARS = /[^\s'"(]*[@/\\][^\s'"),]*[^\s'"),:;.]|\d+(?:\.\d+)*/g;

export function toQueue(jobs: readonly Job[]): Queue {
  const held = jobs.filter(({ state }) => state === "held");
  const owners = groupBy(jobs, ({ owner }) => owner, toOwner);
  return {
    size: jobs.length,
    tally: tallyOf(jobs),
    owners,
    held: toGroup(held, "Held, by reason"),
    holds: groupHolds(held),
  };
}

function toOwner(jobs: readonly Job[], name: string): Owner {
  // The keys differ in kind, so that a batch that is called "7" is not taken for cluster 7.
  const batches = partition(jobs, ({ batchName, cluster }) =>
    batchName === undefined ? `${cluster}` : `:${batchName}`,
  );
  const named = [...batches].map(([key, members]) => {
    return [key, toGroup(members, members[0].batchName ?? `Cluster ${key}`)] as const;
  });
  return { ...toGroup(jobs, name), batches: new Map(named) };
}

/** A group is named by its reason, with "…" for the particulars if they differ. */
function groupHolds(held: readonly Job[]): ReadonlyMap<string, JobGroup> {
  const gists = new Map<string, string>();
  function gistOf({ holdReason = "No reason is given" }: Job): string {
    const gist = gists.get(holdReason) ?? holdReason.replace(PARTICULARS, "…");
    gists.set(holdReason, gist);
    return gist;
  }
  const groups = [...partition(held, (job) => `${job.holdCode} ${gistOf(job)}`)].map(([key, members]) => {
    const [first] = members;
    const shared = members.every(({ holdReason }) => holdReason === first.holdReason) ? first.holdReason : undefined;
    return [key, toGroup(members, shared ?? gistOf(first))] as const;
  });
  return new Map(groups.sort(([, a], [, b]) => b.jobs.length - a.jobs.length));
}

function toGroup(jobs: readonly Job[], name: string): JobGroup {
  return { name, jobs, tally: tallyOf(jobs) };
}

function tallyOf(jobs: readonly Job[]): Tally {
  const tally = new Map<JobState, number>();
  for (const { state } of jobs) tally.set(state, (tally.get(state) ?? 0) + 1);
  return tally;
}
