/** Waiting for a submission's jobs to end. */
import { setTimeout as pause } from "node:timers/promises";
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { count, someOf } from "../../text/wording";
import { scheddFactories } from "../../tools/condor-q";
import { MARK } from "../actions/jobs/submission-mark";
import { tally } from "../actions/jobs/summary";
import type { Outcome } from "../actions/plan";
import { inHistory, inQueue } from "../jobs/look-up";
import { isSpooling } from "../jobs/states";
import { toJob } from "../model/job";
import type { Dispatch } from "./send";

const ATTRIBUTES = ["HoldReason", "HoldReasonCode", "GridResourceUnavailableTime", "ExitCode", "ExitBySignal"];
const [NEXT_JOB, ALL_JOBS] = ["JobMaterializeNextProcId", "TotalSubmitProcs"];
/** A tenth of the time so far, within these bounds. */
const PAUSE_MS = { least: 1000, most: 30_000 };
const MOST_FAILED_LOOKS = 5;

/** How the jobs ended. The target is their cluster, if any was seen. It gives up on a job that needs someone's help. */
export async function follow(dispatch: Dispatch, tell: (news: string) => void, signal: AbortSignal): Promise<Outcome> {
  const { access, schedd } = dispatch.route.entry;
  const search = { schedd, constraint: `${MARK} == "${dispatch.mark}"`, attributes: ATTRIBUTES };
  const seen = new Map<string, ClassAd>();
  const started = Date.now();
  let [told, failedLooks, allMade] = ["", 0, false];

  async function look(): Promise<Outcome | undefined> {
    const queued = await inQueue(access, search, signal);
    for (const [id, ad] of queued) seen.set(id, ad);
    const active = [...queued.values()].filter((ad) => toJob(ad).state !== "completed");
    const stuck = active.map(whyStuck).find(Boolean);
    if (stuck) return { target: clusterOf(active), result: "unknown", message: `${stuck} The jobs stay in the queue.` };
    const news = tally([...queued.values()].map((ad) => toJob(ad).state));
    if (active.length > 0 && news !== told) tell(`Waiting: ${(told = news)}.`);
    if (active.length > 0) return undefined;
    if (!allMade) {
      // A factory stays while any job of its cluster does, and a finished job may stay for days.
      const selection = { ...search, attributes: ["ClusterId", NEXT_JOB, ALL_JOBS] };
      const factories = await access.runner.run(scheddFactories(access.collector, schedd, selection), signal);
      allMade = !factories.some((factory) => queued.size === 0 || hasMoreToMake(factory));
      // It may have made its last job since the queue was read.
      return allMade ? look() : undefined;
    }
    const expected = Math.max(
      seen.size,
      dispatch.file.description.queues.reduce((jobs, { count = 1 }) => jobs + count, 0),
    );
    const left = queued.size < expected ? await inHistory(access, { ...search, expected }, signal) : [];
    return judge([...new Map([...seen, ...left, ...queued]).values()]);
  }

  for (;;) {
    try {
      const outcome = await look();
      if (outcome) return outcome;
      failedLooks = 0;
    } catch (error) {
      if (!(error instanceof UserError) || signal.aborted || ++failedLooks === MOST_FAILED_LOOKS) throw error;
      tell(error.message);
    }
    const ms = Math.min(Math.max((Date.now() - started) / 10, PAUSE_MS.least), PAUSE_MS.most);
    await pause(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

function hasMoreToMake(factory: ClassAd): boolean {
  return (factory.number(NEXT_JOB) ?? 0) < (factory.number(ALL_JOBS) ?? 0);
}

function whyStuck(ad: ClassAd): string | undefined {
  const { id, state } = toJob(ad);
  if (state === "held" && !isSpooling(ad)) return `Job ${id} is held: ${ad.string("HoldReason") ?? "no reason given"}.`;
  if (ad.number("GridResourceUnavailableTime") === undefined) return undefined;
  return `Job ${id} cannot reach the other pool's schedd. HTCondor keeps trying, so do not submit it again. "poolkeeper verify" finds the cause.`;
}

function judge(jobs: readonly ClassAd[]): Outcome {
  const target = clusterOf(jobs);
  const ended = jobs.filter((ad) => ["completed", "removed"].includes(toJob(ad).state));
  if (jobs.length === 0 || ended.length < jobs.length) {
    return {
      target,
      result: "unknown",
      message: "The jobs have left the queue, and the history does not say how they ended.",
    };
  }
  const failures = jobs.flatMap((ad) => {
    const { id, state } = toJob(ad);
    if (state === "removed") return `${id} was removed`;
    if (ad.boolean("ExitBySignal")) return `${id} was ended by a signal`;
    return ad.number("ExitCode") ? `${id} exited with ${ad.number("ExitCode")}` : [];
  });
  if (failures.length > 0) return { target, result: "failed", message: `Job ${someOf(failures)}.` };
  return { target, result: "done", message: `${count(jobs.length, "job")} finished, with exit code 0.` };
}

function clusterOf([job]: readonly ClassAd[]): string {
  return job ? `${toJob(job).cluster}` : "";
}
