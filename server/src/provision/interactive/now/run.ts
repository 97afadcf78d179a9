import type { ActionLog } from "../../../pools/actions/log";
import { idOf } from "../../../pools/jobs/ids";
import { toJob } from "../../../pools/model/job";
import { UserError } from "../../../text/errors";
import { handOver, type Report } from "./hand-over";
import { type Evictable, evictedBy, type NowResult, type Prospect } from "./model";
import { attemptAt } from "./plan";
import { findProspect } from "./prospect";
import { FRESH_MS } from "./supply";
import { isStarting, verdictOn, watchStart } from "./watch";

/** Each attempt that is lost is one that another caller has won, so it takes a crowd to use these up. */
const MOST_ATTEMPTS = 30;
/** The same victims are there again if their winner gave them back. If that goes on, it is the schedd that refuses. */
const MOST_REPEATS = 3;

/** What the user has agreed to, besides the use of any placeholder. */
export interface Consent {
  readonly evictable: Evictable;
  /** If the job stays queued for want of one. */
  readonly startPlaceholder?: boolean;
}

/** Starts the job if it can be done. Whatever goes wrong in the pool, and a cancellation too, is told in the result. */
export async function runNow(
  prospect: Prospect,
  consent: Consent,
  log: ActionLog,
  signal?: AbortSignal,
): Promise<NowResult> {
  const report = await tryEach(prospect, consent, log, signal).catch((error: unknown): Report => {
    if (!(error instanceof UserError) && !signal?.aborted) throw error;
    return gaveUp(prospect.id, signal?.aborted ? "Cancelled." : (error as UserError).message);
  });
  return { job: prospect.id, schedd: prospect.venue.schedd.name, ...report };
}

export function gaveUp(id: string, why: string): Report {
  return {
    outcome: "failed",
    message: `${id} was not started now, and keeps its place in the queue. ${why}`,
    victims: [],
  };
}

async function tryEach(first: Prospect, consent: Consent, log: ActionLog, signal?: AbortSignal): Promise<Report> {
  const lookAgain = () => findProspect(first.venue, idOf(first.job), consent.evictable, signal);
  const isAgreed = (id: string) => consent.evictable === "any" || consent.evictable.includes(id);
  const isFresh = Date.now() - first.seenAt < FRESH_MS;
  // Without a choice the user was asked nothing, so none may be found now.
  const stands = !first.choice || (isFresh && evictedBy(first.choice).every(isAgreed));
  let prospect = stands ? first : await lookAgain();
  const tried: string[] = [];
  while (prospect.choice) {
    const result = await handOver(attemptAt(prospect, prospect.choice), log, signal);
    if (!("setback" in result)) return result;
    const victims = prospect.choice.victims.map(({ id }) => id).join();
    tried.push(victims);
    if (tried.length >= MOST_ATTEMPTS || tried.filter((each) => each === victims).length >= MOST_REPEATS) {
      return gaveUp(first.id, result.setback);
    }
    prospect = await lookAgain();
  }
  return leaveAlone(prospect, consent, log, signal);
}

/** The job needs no slot, or there is none for it. */
async function leaveAlone(prospect: Prospect, consent: Consent, log: ActionLog, signal?: AbortSignal): Promise<Report> {
  const { venue, id, job, reasons } = prospect;
  if (toJob(job).state !== "idle") {
    const verdict = verdictOn(id, isStarting(job) ? await watchStart(venue, id, signal) : job);
    if (verdict.outcome !== "started") return { ...verdict, victims: [] };
    return { ...verdict, outcome: "started-by-itself", message: `${verdict.message} It needed no help.`, victims: [] };
  }
  const lines = [`${verdictOn(id, job).message} Nobody was evicted.`, ...reasons];
  if (!consent.startPlaceholder) return { outcome: "queued", message: lines.join("\n"), victims: [] };
  const { message, retryAfterSeconds } = await (await import("./on-demand")).startPlaceholder(prospect, log, signal);
  return { outcome: "queued", message: [...lines, message].join("\n"), victims: [], retryAfterSeconds };
}
