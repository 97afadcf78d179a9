import type { Command } from "commander";
import { adsToJson } from "../../../classad/json";
import { allHistory } from "../../../pools/all-jobs";
import { OwnSource } from "../../../pools/federation/own-source";
import { PAST_JOB_ATTRIBUTES, type PastJob, toPastJob } from "../../../pools/model/past-job";
import { UserError } from "../../../text/errors";
import { HISTORY_SCANNED } from "../../../tools/condor-history";
import { print, table } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "../selection";
import { countFrom } from "./count";

const HEADER = ["SCHEDD", "ID", "OWNER", "LEFT (UTC)", "OUTCOME", "COMMAND"];

interface HistoryOptions extends QueryOptions {
  readonly schedd?: string;
  readonly limit: number;
}

export function addHistoryCommand(program: Command): void {
  withQueryOptions(program.command("history"))
    .description("list the jobs that have lately left a pool's queues")
    .option("--schedd <name>", "only this schedd's")
    .option("--limit <count>", "the most jobs to list of each schedd", countFrom(1), 100)
    .addHelpText(
      "after",
      `\n--constraint is tried on each schedd's latest ${HISTORY_SCANNED} jobs, or --limit if more.`,
    )
    .action((options: HistoryOptions) => interruptible((signal) => listHistory(options, signal)));
}

async function listHistory(options: HistoryOptions, signal: AbortSignal): Promise<void> {
  const selection = selectionFor(options, PAST_JOB_ATTRIBUTES);
  const { queues, failures } = await allHistory(new OwnSource(choosePool(options), true), selection, options, signal);
  const jobs = queues
    .flatMap(({ schedd, ads }) => ads.map((ad) => ({ schedd, ad, job: toPastJob(ad) })))
    .sort((a, b) => leftAt(b.job) - leftAt(a.job));
  // If no schedd answered, an empty list would say that no job has finished.
  if (queues.length > 0) {
    print(options.format === "json" ? adsToJson(jobs.map(({ ad }) => ad)) : table(HEADER, jobs.map(toCells)));
  }
  if (failures.length > 0) {
    const lines = failures.map(({ schedd, message }) => `The history of ${schedd} is missing. ${message}`);
    throw new UserError(lines.join("\n"));
  }
}

function leftAt({ endedAt }: PastJob): number {
  return endedAt?.getTime() ?? 0;
}

function toCells({ schedd, job }: { schedd: string; job: PastJob }): string[] {
  const time = leftAt(job) > 0 ? new Date(leftAt(job)).toISOString().slice(0, 19).replace("T", " ") : "";
  return [schedd, job.id, job.owner, time, job.ending, job.command];
}
