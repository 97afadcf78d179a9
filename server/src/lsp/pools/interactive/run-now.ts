/** What Run Now can offer. Each plan carries its own consent, so the client cannot widen it. */
import path from "node:path";
import { readSubmitFile } from "../../../pools/actions/jobs/read-submit-file";
import { jobTarget } from "../../../pools/actions/targets";
import type { Plan } from "../../../pools/actions/plan";
import { messageOf } from "../../../pools/errors";
import type { JobId } from "../../../pools/jobs/ids";
import { toJob } from "../../../pools/model/job";
import {
  type Choice,
  evictedBy,
  isPlaceholder,
  type NowResult,
  type Prospect,
  type Venue,
} from "../../../provision/interactive/now/model";
import { previewPlaceholder } from "../../../provision/interactive/now/on-demand";
import { previewOf } from "../../../provision/interactive/now/plan";
import { findProspect } from "../../../provision/interactive/now/prospect";
import { type Consent, gaveUp, runNow } from "../../../provision/interactive/now/run";
import { prepareSubmission } from "../../../provision/interactive/now/submit";
import { UserError } from "../../../text/errors";
import { count, duration, someOf } from "../../../text/wording";
import type { NowObstacle, NowOption, PlanSummary, TargetOutcome } from "../../protocol";
import type { Conductor } from "../plans";

export type Offer = (plan: Plan, conduct: Conductor) => PlanSummary;

const RESULTS: Record<NowResult["outcome"], TargetOutcome["result"]> = {
  started: "done",
  "started-by-itself": "done",
  queued: "failed",
  failed: "failed",
  unknown: "unknown",
};

export async function offerForJob(
  venue: Venue,
  name: JobId,
  offer: Offer,
  signal: AbortSignal,
): Promise<{ plan: PlanSummary } | NowObstacle> {
  const prospect = await findProspect(venue, name, "any", signal);
  const { id, job, choice } = prospect;
  const { state } = toJob(job);
  if (state !== "idle") throw new UserError(`${id} is ${state}. Only an idle job can be run now.`);

  const evictable = evictedBy(choice);
  const plan = choice && offer(previewOf(prospect, choice), conductor(prospect, { evictable }));
  if (plan && evictable.length === 0) return { plan };

  const reasons = [...prospect.reasons];
  const options: NowOption[] = choice && plan ? [{ way: "evict", summary: describeEviction(choice), plan }] : [];
  try {
    // The first is the dialog's default, so the harmless one goes there.
    if (prospect.wantsPlaceholder) options.unshift(await placeholderOption(prospect, offer, signal));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    reasons.push(error.message);
  }
  return { headline: choice ? `No placeholder fits ${id}.` : `${id} cannot be started now.`, reasons, options };
}

async function placeholderOption(prospect: Prospect, offer: Offer, signal: AbortSignal): Promise<NowOption> {
  const conduct = conductor(prospect, { evictable: [], startPlaceholder: true });
  const plan = offer(await previewPlaceholder(prospect, signal), conduct);
  return { way: "startPlaceholder", summary: "A placeholder of its size can be started for the next try.", plan };
}

function describeEviction({ victims }: Choice): string {
  const jobs = victims
    .filter((victim) => !isPlaceholder(victim))
    .map(
      ({ id, owner, cores, ranSeconds }) =>
        `${id} of ${owner} (${count(cores, "core")}, ${duration(ranSeconds)} of work)`,
    );
  return `The cheapest to evict for it: ${someOf(jobs)}.`;
}

function conductor(prospect: Prospect, consent: Consent): Conductor {
  return async (log, signal) => [outcomeOf(await runNow(prospect, consent, log, signal))];
}

function outcomeOf({ job, outcome, message, retryAfterSeconds }: Omit<NowResult, "schedd">): TargetOutcome {
  if (retryAfterSeconds === undefined) return { target: job, result: RESULTS[outcome], message };
  // A placeholder is what was asked for. The lines before it say why, and the dialog has shown those.
  return { target: job, result: "done", message: message.slice(message.lastIndexOf("\n") + 1) };
}

/** The job has no ad until it is queued, so its placeholder is chosen only then. */
export async function offerForFile(
  venue: Venue,
  { file, folder }: { readonly file: string; readonly folder?: string },
  offer: Offer,
  signal: AbortSignal,
): Promise<PlanSummary> {
  const from = venue.access.ssh === undefined ? path.dirname(file) : folder;
  const submission = await prepareSubmission(
    venue,
    { name: file, text: await readSubmitFile(file), folder: from },
    signal,
  );
  return offer(submission.plan, async (log, signal) => {
    const { cluster } = await submission.run(log, signal);
    const job = `${cluster}.0`;
    try {
      const prospect = await findProspect(venue, { cluster, proc: 0 }, [], signal);
      if (prospect.choice || toJob(prospect.job).state !== "idle")
        return await conductor(prospect, { evictable: [] })(log, signal);
      const message = `${path.basename(file)} is queued as ${job}.`;
      return [{ target: job, result: "done", message, waiting: jobTarget(venue.schedd.name, job) }];
    } catch (error) {
      // The job is queued whatever went wrong, and the user must learn its id.
      return [outcomeOf({ job, ...gaveUp(job, signal.aborted ? "Cancelled." : messageOf(error)) })];
    }
  });
}
