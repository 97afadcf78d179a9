import { userActionLog } from "../../pools/actions/log";
import type { Plan } from "../../pools/actions/plan";
import type { JobId } from "../../pools/jobs/ids";
import { toJob } from "../../pools/model/job";
import { evictedBy, type NowResult, type Prospect, type Venue } from "../../provision/interactive/now/model";
import { previewOf } from "../../provision/interactive/now/plan";
import { findProspect } from "../../provision/interactive/now/prospect";
import { runNow } from "../../provision/interactive/now/run";
import type { Supply } from "../../provision/interactive/now/supply";
import { UserError } from "../../text/errors";
import { ToolError } from "../../tools/tool-error";
import { complain, print, printJson } from "../output";
import { askFirst, LONGEST_COMMAND, planText, printPlan } from "../pools/change";
import type { NowOptions } from "./options";

export interface StartOptions extends NowOptions {
  /** The question about the submission has covered them. */
  readonly placeholdersAgreed?: boolean;
  readonly ahead?: Promise<Supply | undefined>;
}

/** Looks, asks, and starts a job that is in the queue. A dry run has no result. */
export async function start(
  venue: Venue,
  job: JobId,
  options: StartOptions,
  signal: AbortSignal,
): Promise<NowResult | undefined> {
  const { yes, evict, startPlaceholder } = options;
  const prospect = await findProspect(venue, job, evict ? "any" : [], signal, options.ahead);
  if (options.dryRun) {
    await printProspect(prospect, options, signal);
    return undefined;
  }

  const evicted = evictedBy(prospect.choice);
  const isAgreed = yes === true || (options.placeholdersAgreed === true && prospect.choice !== undefined);
  const plan = evicted.length > 0 || !isAgreed ? await planFor(prospect, options, signal) : undefined;
  if (plan) {
    complain(planText(plan, LONGEST_COMMAND));
    if (!yes) await askFirst(signal);
  }
  // An answer holds for the jobs that the question named.
  const evictable = evict && yes ? "any" : evicted;
  return runNow(prospect, { evictable, startPlaceholder }, userActionLog(process.env), signal);
}

/** Undefined if nothing would be changed. */
async function planFor(prospect: Prospect, options: NowOptions, signal: AbortSignal): Promise<Plan | undefined> {
  if (prospect.choice) return previewOf(prospect, prospect.choice);
  if (!options.startPlaceholder) return undefined;
  const { previewPlaceholder } = await import("../../provision/interactive/now/on-demand");
  try {
    return { ...(await previewPlaceholder(prospect, signal)), consequences: whyNone(prospect) };
  } catch (error) {
    // The outcome says why none is started.
    if (error instanceof UserError && !(error instanceof ToolError)) return undefined;
    throw error;
  }
}

async function printProspect(prospect: Prospect, options: NowOptions, signal: AbortSignal): Promise<void> {
  const plan = await planFor(prospect, options, signal);
  const lines = whyNone(prospect);
  if (plan) printPlan(plan, options);
  else if (options.format === "json") printJson([{ target: prospect.id, result: "failed", message: lines.join(" ") }]);
  else print(lines.join("\n  "));
  if (!prospect.choice) process.exitCode = 1;
}

function whyNone({ id, job, reasons }: Prospect): string[] {
  const { state } = toJob(job);
  return [state === "idle" ? `${id} cannot be started now.` : `${id} is ${state}, not idle.`, ...reasons];
}
