import type { ClassAd } from "../../../classad/ad";
import { UserError } from "../../../text/errors";
import type { WayToJobs } from "../../federation/acting";
import { atLeast } from "../../jobs/constraint";
import { byId, idOf, type JobId, type JobName, parseJobName, printId } from "../../jobs/ids";
import { inQueue, type JobAds } from "../../jobs/look-up";
import { chooseSchedd } from "../../jobs/schedds";
import { limitTo } from "../../limit";
import { groupBy } from "../../model/group";

const SCHEDDS_AT_ONCE = 8;

/** How the names of targets are to be taken. */
export interface Naming {
  /** For those that name none. */
  readonly schedd?: string;
  /** Each is a ClassAd expression that is known to parse, and stands for the jobs that match it now. */
  readonly byConstraint?: boolean;
}

export interface QueuedJob extends Required<JobId> {
  readonly schedd: string;
  /** `CLUSTER.PROC`. */
  readonly id: string;
  /** The id, after the schedd's name if the user gave that. */
  readonly target: string;
  readonly ad: ClassAd;
}

/** What one of the user's names stands for. */
export interface Match {
  readonly name: string;
  readonly kind: "job" | "cluster" | "constraint";
  /** At least one, in order. */
  readonly jobs: readonly QueuedJob[];
}

/** Asks each schedd once, however many names there are. */
export async function findJobs(
  { access, schedds }: WayToJobs,
  names: readonly string[],
  naming: Naming,
  attributes: readonly string[],
  signal?: AbortSignal,
): Promise<{ matches: Match[]; refusals: Map<string, string> }> {
  function choose(wanted: string | undefined): string {
    const { name, refusal } = chooseSchedd(schedds, wanted);
    if (refusal !== undefined) throw new UserError(refusal);
    return name;
  }
  const matches: Match[] = [];
  const refusals = new Map<string, string>();
  function refuse(refused: readonly string[], error: unknown): [] {
    if (!(error instanceof UserError)) throw error;
    for (const name of refused) refusals.set(name, error.message);
    return [];
  }

  if (naming.byConstraint) {
    const schedd = choose(naming.schedd);
    for (const name of names) {
      const jobs = toJobs(await inQueue(access, { schedd, constraint: name, attributes }, signal), schedd);
      if (jobs.length > 0) matches.push({ name, kind: "constraint", jobs });
      else refusals.set(name, `No job in the queue of ${schedd} matches it.`);
    }
    return { matches, refusals };
  }

  const wanted = names.flatMap((name) => {
    try {
      const id = parseJobName(name);
      return [{ name, id, schedd: choose(id.schedd ?? naming.schedd) }];
    } catch (error) {
      return refuse([name], error);
    }
  });
  async function askAbout(own: Readonly<typeof wanted>, schedd: string): Promise<Match[]> {
    const search = { schedd, constraint: atLeast(own.map(({ id }) => id)), attributes, expected: own.length };
    const jobsOf = finder(toJobs(await inQueue(access, search, signal), schedd));
    const absent = `It is not in the queue of ${schedd}. Check the id, or look for it in the history.`;
    return own.flatMap(({ name, id }) => {
      const jobs = jobsOf(id);
      if (jobs.length === 0) refusals.set(name, absent);
      return jobs.length === 0 ? [] : [{ name, kind: id.proc === undefined ? "cluster" : "job", jobs }];
    });
  }
  const limit = limitTo(SCHEDDS_AT_ONCE);
  const answers = groupBy(
    wanted,
    ({ schedd }) => schedd,
    (own, schedd) =>
      limit(() => askAbout(own, schedd)).catch((error: unknown) =>
        refuse(
          own.map(({ name }) => name),
          error,
        ),
      ),
  );
  return { matches: (await Promise.all(answers.values())).flat(), refusals };
}

function toJobs(ads: JobAds, schedd: string): QueuedJob[] {
  return [...ads].map(([id, ad]) => ({ ...idOf(ad), schedd, id, target: id, ad })).sort(byId);
}

function finder(jobs: readonly QueuedJob[]): (name: JobName) => QueuedJob[] {
  const index = new Map(jobs.map((job) => [job.id, [job]]));
  for (const job of jobs) {
    const cluster = index.get(`${job.cluster}`);
    if (cluster) cluster.push(job);
    else index.set(`${job.cluster}`, [job]);
  }
  return (name) => {
    const found = index.get(printId(name)) ?? [];
    const { schedd } = name;
    return schedd === undefined ? found : found.map((job) => ({ ...job, target: `${schedd}#${job.id}` }));
  };
}
