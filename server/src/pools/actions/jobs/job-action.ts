/** What all actions on queued jobs share: from names to jobs, and a step for each schedd. */
import type { Release } from "../../../catalog/release";
import type { ClassAd } from "../../../classad/ad";
import { count } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import { wayToJobs } from "../../federation/acting";
import { WHEREABOUTS_ATTRIBUTES } from "../../federation/whereabouts";
import { atLeast } from "../../jobs/constraint";
import { byId } from "../../jobs/ids";
import { inQueue, type JobAds } from "../../jobs/look-up";
import { groupBy } from "../../model/group";
import type { Access } from "../../pool";
import type { Action, Evidence, Refusals, Step } from "../action";
import type { Offer } from "../offer";
import { confirmAfar, findTravels, type HasFollowed, type Travels } from "./far-copies";
import { findJobs, type Match, type Naming, type QueuedJob } from "./find-jobs";
import { lookUntil } from "./look-until";
import { describeJobs, SUMMARY_ATTRIBUTES } from "./summary";

/** The chosen jobs of one schedd, in order. */
export interface Share {
  readonly access: Access;
  readonly schedd: string;
  /** The schedd's, if it is known. */
  readonly release?: Release;
  readonly jobs: readonly QueuedJob[];
  /** The clusters that were named as a whole. */
  readonly clusters: ReadonlySet<number>;
}

/** An action with its options. */
export interface JobChange {
  /** What `judge` reads. The other functions have these too, with those of the summary. */
  readonly attributes: readonly string[];
  /** Why it cannot be done to the job. The words do not name it, so that the plan can group jobs by them. */
  whyNot(ad: ClassAd): string | undefined;
  /** A few lines, however many the jobs. */
  consequences(jobs: readonly QueuedJob[], clusters: readonly Match[]): readonly string[];
  calls(share: Share): ToolCall<Refusals>[];
  /** `now` is absent if the job is no longer in the queue. */
  judge(job: QueuedJob, now: ClassAd | undefined): Evidence;
  /** The last ads of jobs that have left the queue, for a `judge` that wants them. */
  readonly lastAds?: (share: Share, signal?: AbortSignal) => Promise<JobAds>;
  /** Whether it takes effect only some time after the command, so that "unsure" is worth another look. */
  readonly gradual?: boolean;
  /** For a change that HTCondor passes on to a job's routed or Condor-C copy. */
  readonly hasFollowed?: HasFollowed;
}

interface JobAction<Options> extends Pick<Action<Options>, "verb"> {
  readonly tool: string;
  readonly offer: Offer<Options & Naming>;
  /** Throws a UserError for options that HTCondor would not take as they are. */
  readonly change: (options: Options) => JobChange;
}

export function jobAction<Options>(own: JobAction<Options>): Action<Options & Naming> {
  return {
    noun: "job",
    tools: ["condor_q", own.tool],
    offer: own.offer,
    verb: (options) => own.verb(options),
    tellsPoolsApart: true,
    async prepare(ownAccess, names, options, signal, pool) {
      const change = own.change(options);
      const attributes = [...SUMMARY_ATTRIBUTES, ...WHEREABOUTS_ATTRIBUTES, ...change.attributes];
      const way = await wayToJobs(pool, ownAccess, signal);
      const { matches, refusals } = await findJobs(way, names, options, attributes, signal);
      const { jobs, passedOver } = choose(matches, change, refusals);
      if (jobs.length === 0) return { steps: [], refusals };

      const travels = pool && (await findTravels(pool, jobs, change.hasFollowed !== undefined, signal));
      const clusters = matches.filter(({ kind, name }) => kind === "cluster" && !refusals.has(name));
      const steps = groupBy(
        jobs,
        ({ schedd }) => schedd,
        (its, schedd) => {
          const whole = clusters.flatMap(({ jobs: [job] }) => (job?.schedd === schedd ? job.cluster : []));
          const release = way.schedds.find(({ name }) => name === schedd)?.release;
          return stepFor(
            { access: way.access, schedd, release, jobs: its.toSorted(byId), clusters: new Set(whole) },
            change,
            travels,
          );
        },
      );
      const consequences = [
        describeJobs(jobs),
        ...(travels?.consequences ?? []),
        ...change.consequences(jobs, clusters),
        ...passedOver,
      ];
      return { steps: [...steps.values()], refusals, consequences };
    },
  };
}

/** A cluster or a constraint stands for those of its jobs that are in a fit state, and is refused if none is. */
function choose(matches: readonly Match[], change: JobChange, refusals: Map<string, string>) {
  const chosen = new Map<string, QueuedJob>();
  const unfit = new Map<string, number>();
  for (const { name, kind, jobs } of matches) {
    const objections = jobs.map(({ ad }) => change.whyNot(ad));
    const [first] = objections;
    if (first !== undefined && !objections.includes(undefined)) {
      refusals.set(name, kind === "job" ? first : `None of its jobs is in a fit state. Of the first: ${first}`);
      continue;
    }
    for (const [index, job] of jobs.entries()) {
      const why = objections[index];
      const key = `${job.schedd}#${job.id}`;
      if (why !== undefined) unfit.set(why, (unfit.get(why) ?? 0) + 1);
      else if (!chosen.has(key)) chosen.set(key, job);
    }
  }
  const passedOver = [...unfit].map(([why, amount]) => `Passed over: ${count(amount, "job")}. ${why}`);
  return { jobs: [...chosen.values()], passedOver };
}

function stepFor(share: Share, change: JobChange, travels: Travels | undefined): Step {
  return {
    targets: share.jobs.map(({ target }) => target),
    consequences: [],
    calls: change.calls(share),
    runner: share.access.runner,
    async readBack(targets, signal) {
      const asked = new Set(targets);
      const jobs = share.jobs.filter(({ target }) => asked.has(target));
      const originals = await lookUntil(
        () => look({ ...share, jobs }, change, signal),
        (seen) => !change.gradual || [...seen.values()].every(({ verdict }) => verdict !== "unsure"),
        signal,
      );
      const copies = jobs.flatMap(({ target, ad }) => {
        const copy = travels?.trails.get(ad)?.copy;
        return copy ? [[target, copy] as const] : [];
      });
      return change.hasFollowed ? confirmAfar(originals, new Map(copies), change.hasFollowed, signal) : originals;
    },
  };
}

async function look(share: Share, change: JobChange, signal?: AbortSignal): Promise<Map<string, Evidence>> {
  const { access, schedd, jobs } = share;
  const search = { schedd, constraint: atLeast(jobs), attributes: change.attributes, expected: jobs.length };
  const queued = await inQueue(access, search, signal);
  const gone = jobs.filter(({ id }) => !queued.has(id));
  const last = gone.length > 0 ? await change.lastAds?.({ ...share, jobs: gone }, signal) : undefined;
  return new Map(jobs.map((job) => [job.target, change.judge(job, queued.get(job.id) ?? last?.get(job.id))]));
}
