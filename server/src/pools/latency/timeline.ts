/**
 * What a job's own ad says of its wait. LastMatchTime is of no use here: the schedd sets it with JobStartDate, as it
 * starts the shadow, and not when the match arrives.
 */
import type { ClassAd } from "../../classad/ad";
import { toJob } from "../model/job";
import type { Measurement, Measurements, SpanName } from "./model";

export const TIMELINE_ATTRIBUTES = (
  "ClusterId ProcId JobStatus ServerTime QDate EnteredCurrentStatus FirstJobMatchDate TotalSubmitProcs " +
  "LastRejMatchTime JobStartDate JobCurrentStartDate JobCurrentStartExecutingDate ShadowBday " +
  "TransferInQueued TransferInStarted TransferInFinished NumHolds LastHoldReason DeferralTime JobMaterializeDigestFile"
).split(" ");

export const SPANS: readonly SpanName[] = [
  ...(["total", "queue", "match", "refused", "throttle"] as const),
  ...(["start", "transfer-queue", "transfer", "setup"] as const),
];

export type Spans = Partial<Record<SpanName, number>>;

export interface Timed {
  readonly name: string;
  readonly seconds: number | undefined;
}

export function spansOf(job: ClassAd): Spans {
  const [first, latest] = [job.number("JobStartDate"), job.number("JobCurrentStartDate")];
  const queue = wasKeptBack(job) ? undefined : between(job.number("QDate"), first);
  const partOfQueue = (from: string, to: string) => atMost(queue, between(job.number(from), job.number(to)));
  const start = between(latest, job.number("JobCurrentStartExecutingDate"));
  // A job that runs again keeps the timestamps of its last run until each is overwritten.
  const ofThisRun = (name: string) => (between(latest, job.number(name)) === undefined ? undefined : job.number(name));
  const transferQueue = atMost(start, between(ofThisRun("TransferInQueued"), ofThisRun("TransferInStarted")));
  const transfer = atMost(start, between(ofThisRun("TransferInStarted"), ofThisRun("TransferInFinished")));
  const isFirstRun = first === latest;
  return {
    total: isFirstRun && queue !== undefined && start !== undefined ? queue + start : undefined,
    queue,
    // Newer schedds note the first match of a cluster, which is this job's only if it is alone there.
    match: job.number("TotalSubmitProcs") === 1 ? partOfQueue("QDate", "FirstJobMatchDate") : undefined,
    refused: partOfQueue("QDate", "LastRejMatchTime"),
    // A job counts as running from when it has a claim, and then waits its turn for a shadow.
    throttle: isFirstRun && isRunning(job) ? partOfQueue("EnteredCurrentStatus", "JobStartDate") : undefined,
    start,
    "transfer-queue": transferQueue,
    transfer,
    setup: between((transferQueue ?? 0) + (transfer ?? 0), start),
  };
}

/** Its time in the queue includes a hold, a wait for its date, or one to be materialized. No ad says how long. */
function wasKeptBack(job: ClassAd): boolean {
  const marks = ["LastHoldReason", "DeferralTime", "JobMaterializeDigestFile"];
  return (job.number("NumHolds") ?? 0) > 0 || marks.some((name) => job.lookup(name) !== undefined);
}

/** What a job that has yet to execute is waiting for. */
export function awaited(job: ClassAd): "claim" | "shadow" | "execution" | undefined {
  if (toJob(job).state === "idle") return "claim";
  if (!isRunning(job)) return undefined;
  if (job.number("ShadowBday") === undefined) return "shadow";
  return spansOf(job).start === undefined ? "execution" : undefined;
}

/** Nothing, unless it is still waiting. */
export function waitedSoFar(job: ClassAd, now: number): number | undefined {
  if (!awaited(job)) return undefined;
  const isFirstRun = job.number("JobStartDate") === (isRunning(job) ? job.number("ShadowBday") : undefined);
  const since = job.number(isFirstRun && !wasKeptBack(job) ? "QDate" : "EnteredCurrentStatus");
  return between(since, job.number("ServerTime") ?? now);
}

export function measure(jobs: readonly { readonly name: string; readonly spans: Spans }[]): Measurements {
  const entries = SPANS.flatMap((span) => {
    const summary = summarize(jobs.map(({ name, spans }) => ({ name, seconds: spans[span] })));
    return summary ? [[span, summary] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** Of an even number, the median is the greater of the middle two, so that it is a wait which some job had. */
export function summarize(times: readonly Timed[]): Measurement | undefined {
  const known = times.flatMap(({ name, seconds }) => (seconds === undefined ? [] : { name, seconds }));
  known.sort((a, b) => a.seconds - b.seconds);
  const [middle, worst] = [known[known.length >> 1], known.at(-1)];
  return middle && worst && { jobs: known.length, median: middle.seconds, worst: worst.seconds, worstJob: worst.name };
}

function isRunning(job: ClassAd): boolean {
  return toJob(job).state === "running";
}

function between(from: number | undefined, to: number | undefined): number | undefined {
  return from === undefined || to === undefined || to < from ? undefined : to - from;
}

function atMost(whole: number | undefined, part: number | undefined): number | undefined {
  return between(part, whole) === undefined ? undefined : part;
}
