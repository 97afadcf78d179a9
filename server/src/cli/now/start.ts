import { userActionLog } from "../../pools/actions/log";
import type { JobId } from "../../pools/jobs/ids";
import { toJob } from "../../pools/model/job";
import { evictedBy, type NowResult, type Prospect, type Venue } from "../../provision/interactive/now/model";
import { previewOf } from "../../provision/interactive/now/plan";
import { findProspect } from "../../provision/interactive/now/prospect";
import { runNow } from "../../provision/interactive/now/run";
import { complain, print, printJson } from "../output";
import { askFirst, LONGEST_COMMAND, planText, printPlan } from "../pools/change";
import type { NowOptions } from "./options";

interface StartOptions extends NowOptions {
  /** The question about the submission has covered them. */
  readonly placeholdersAgreed?: boolean;
}

const ON_DEMAND = "A placeholder of its size is submitted as yours, unless you have one or no machine suits the job.";

/** Looks, asks, and starts a job that is in the queue. A dry run has no result. */
export async function start(
  venue: Venue,
  job: JobId,
  options: StartOptions,
  signal: AbortSignal,
): Promise<NowResult | undefined> {
  const { yes, evict, startPlaceholder } = options;
  const prospect = await findProspect(venue, job, evict ? "any" : [], signal);
  const { choice } = prospect;
  if (options.dryRun) {
    printProspect(prospect, options);
    return undefined;
  }

  const evicted = evictedBy(choice);
  if (choice && (evicted.length > 0 || !(yes ?? options.placeholdersAgreed))) {
    complain(planText(previewOf(prospect, choice), LONGEST_COMMAND));
    if (!yes) await askFirst(signal);
  } else if (!choice && startPlaceholder && prospect.wantsPlaceholder && !yes) {
    complain([...whyNone(prospect), ON_DEMAND].join("\n  "));
    await askFirst(signal);
  }
  // An answer holds for the jobs that the question named.
  const evictable = evict && yes ? "any" : evicted;
  return runNow(prospect, { evictable, startPlaceholder }, userActionLog(process.env), signal);
}

function printProspect(prospect: Prospect, options: NowOptions): void {
  if (prospect.choice) return printPlan(previewOf(prospect, prospect.choice), options);
  const lines = [...whyNone(prospect), ...(options.startPlaceholder && prospect.wantsPlaceholder ? [ON_DEMAND] : [])];
  if (options.format === "json") printJson([{ target: prospect.id, result: "failed", message: lines.join(" ") }]);
  else print(lines.join("\n  "));
  process.exitCode = 1;
}

function whyNone({ id, job, reasons }: Prospect): string[] {
  const { state } = toJob(job);
  return [state === "idle" ? `${id} cannot be started now.` : `${id} is ${state}, not idle.`, ...reasons];
}
