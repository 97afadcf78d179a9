/** What became of earlier guests: which failed, whether to back off, and whether any were of use. No I/O. */
import type { ClassAd } from "../../classad/ad";
import { parseJobName } from "../../pools/jobs/ids";
import { partition } from "../../pools/model/group";
import type { FleetSettings } from "../../pools/settings/vm";
import { duration } from "../../text/wording";
import { type BackOff, backOff, type Ending } from "../back-off";
import { failureRemovedFor } from "../removal-reason";
import { whyMissing } from "./causes";
import { FLEET_JOB_ATTRIBUTES, toFleetJob } from "./fleet-job";
import { vmEnding } from "./launch/vm-job";
import type { Failure, FleetJob, JoinedGuest } from "./sight";

const COMPLETED = 4;
/** A guest that has not joined powers off well within this time after joinMinutes. */
const GRACE_SECONDS = 15 * 60;
/** One unused submission is common: the jobs found a place elsewhere first. */
const FREE_UNUSED = 1;
const LONGEST_TRIAL_SECONDS = 24 * 3600;

export const PAST_ATTRIBUTES = [...FLEET_JOB_ATTRIBUTES, ...["RemoveReason", "LastRemoteHost"]];

type Timing = Pick<FleetSettings, "idleMinutes" | "joinMinutes">;

export interface Past {
  /** Newest first. */
  readonly failures: readonly Failure[];
  readonly wait?: BackOff;
  /** Jobs that have waited since `before` saw guests come and go unused, and get one more at `trialAt`. */
  readonly passedOver?: { readonly before: number; readonly trialAt: number };
}

interface Fate {
  readonly job: FleetJob;
  readonly endedAt: number;
  /** It powered off, and was not removed. */
  readonly completed: boolean;
  readonly failure?: string;
}

export function judgePast(
  settings: Timing,
  ended: readonly ClassAd[],
  present: readonly JoinedGuest[],
  now: number,
): Past {
  // A job may be seen both as it leaves the queue and in the history.
  const byId = new Map(ended.map((ad) => fateOf(settings, ad)).map((fate) => [fate.job.id, fate]));
  const fates = [...byId.values()].sort((a, b) => b.endedAt - a.endedAt);
  const failures = fates.flatMap(({ job: { id, name, host }, endedAt: at, failure: cause }) =>
    cause === undefined ? [] : { id, name, host, at, cause },
  );
  const jobs = [...fates.map(({ job }) => job), ...present.map((guest) => ({ ...guest.job, seen: seenOf(guest) }))];
  const joined = jobs.filter(({ seen }) => seen !== undefined);
  const isExcused = outdoneBy(joined);
  const endings = fates.flatMap(({ job, endedAt: at, failure }): Ending | [] =>
    failure === undefined || isExcused(job)
      ? []
      : { at, cluster: clusterOf(job.id), failure: `VM job ${job.id}. ${failure}` },
  );
  const used = jobs.filter(({ seen }) => seen === "worked");
  return { failures, wait: backOff(endings, now), passedOver: passedOver(settings, fates, used) };
}

/** The most that this round or an earlier one has seen of a guest. */
export function seenOf({ job, slots }: JoinedGuest): FleetJob["seen"] {
  if (slots.some(({ hasWorked }) => hasWorked)) return "worked";
  return job.seen ?? (slots.length > 0 ? "joined" : undefined);
}

/**
 * Whether one of these guests was submitted with a job, or started no earlier. Among thousands of hosts some always
 * fail, and that shows only long after the others have joined. It is no reason to hold back the rest.
 */
export function outdoneBy(better: readonly FleetJob[]): (job: FleetJob) => boolean {
  const latest = better.reduce((most, { startedAt = 0 }) => Math.max(most, startedAt), 0);
  const clusters = new Set(better.map(({ id }) => clusterOf(id)));
  return ({ id, since, startedAt = since }) => startedAt <= latest || clusters.has(clusterOf(id));
}

function fateOf(settings: Timing, ad: ClassAd): Fate {
  const read = toFleetJob(ad);
  const job = { ...read, host: read.host ?? ad.string("LastRemoteHost")?.replace(/^.*?@/, "") };
  const fate = { job, endedAt: job.since, completed: ad.number("JobStatus") === COMPLETED };
  const failure = failureRemovedFor(ad);
  if (failure !== undefined) return { ...fate, failure };
  return fate.completed && !job.seen ? { ...fate, failure: whyUnseen(settings, fate, ad) } : fate;
}

/** A VM exits with 0 whether it worked, never joined or was destroyed. */
function whyUnseen({ idleMinutes, joinMinutes }: Timing, { job, endedAt }: Fate, ad: ClassAd): string | undefined {
  const { kind, cause, words } = vmEnding(ad);
  if (kind === "failed") return words === undefined ? cause : `${cause} Its last words: ${words}`;
  if (kind !== "off") return undefined;
  const { startedAt = endedAt } = job;
  const ran = endedAt - startedAt - (ad.number("CumulativeSuspensionTime") ?? 0);
  // It would not have stayed on so long without joining, so no round looked while it did.
  if (ran > joinMinutes * 60 + GRACE_SECONDS) return undefined;
  const tooSoon = Math.min(idleMinutes, joinMinutes) * 60;
  if (ran >= tooSoon || job.tokenExpires <= endedAt) return whyMissing(job, endedAt);
  return `It powered off within ${duration(tooSoon)} and never joined. Check that the image boots, and reads its seed.`;
}

/** From the submissions for waiting jobs whose guests joined and left with no work, since the last guest that got any. */
function passedOver({ idleMinutes }: Timing, fates: readonly Fate[], used: readonly FleetJob[]): Past["passedOver"] {
  const isExcused = outdoneBy(used);
  const unused = fates.filter(
    ({ completed, job }) => completed && job.seen === "joined" && job.request === undefined && !isExcused(job),
  );
  const submissions = [...partition(unused, ({ job }) => String(clusterOf(job.id))).values()].map(([last]) => last);
  const [last, earlier] = [submissions[0], submissions[FREE_UNUSED]];
  if (!last || !earlier) return undefined;
  const delay = Math.min(idleMinutes * 60 * 2 ** submissions.length, LONGEST_TRIAL_SECONDS);
  return { before: earlier.job.startedAt ?? 0, trialAt: Math.ceil(last.endedAt + delay) };
}

const clusterOf = (id: string) => parseJobName(id).cluster;
