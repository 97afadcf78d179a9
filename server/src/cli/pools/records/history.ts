import type { Command } from "commander";
import type { ClassAd } from "../../../classad/ad";
import { adsToJson } from "../../../classad/json";
import { allHistory } from "../../../pools/all-jobs";
import { UserError } from "../../../text/errors";
import { HISTORY_SCANNED } from "../../../tools/condor-history";
import { print, table } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "../selection";
import { countFrom } from "./count";

const HEADER = ["SCHEDD", "ID", "OWNER", "LEFT (UTC)", "OUTCOME", "COMMAND"];
const ATTRIBUTES = [
  ...["ClusterId", "ProcId", "Owner", "Cmd", "JobStatus", "EnteredCurrentStatus"],
  ...["ExitBySignal", "ExitSignal", "ExitCode"],
];
const REMOVED = 3;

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
  const selection = selectionFor(options, ATTRIBUTES);
  const { queues, failures } = await allHistory(choosePool(options).source, selection, options, signal);
  const jobs = queues
    .flatMap(({ schedd, ads }) => ads.map((ad) => ({ schedd, ad })))
    .sort((a, b) => leftAt(b.ad) - leftAt(a.ad));
  // If no schedd answered, an empty list would say that no job has finished.
  if (queues.length > 0) {
    print(options.format === "json" ? adsToJson(jobs.map(({ ad }) => ad)) : table(HEADER, jobs.map(toCells)));
  }
  if (failures.length > 0) {
    const lines = failures.map(({ schedd, message }) => `The history of ${schedd} is missing. ${message}`);
    throw new UserError(lines.join("\n"));
  }
}

/** A removed job has no CompletionDate. */
function leftAt(ad: ClassAd): number {
  return ad.number("EnteredCurrentStatus") ?? 0;
}

function toCells({ schedd, ad }: { schedd: string; ad: ClassAd }): string[] {
  const id = `${ad.number("ClusterId") ?? "?"}.${ad.number("ProcId") ?? "?"}`;
  const left = new Date(leftAt(ad) * 1000);
  const time = left.getTime() > 0 ? left.toISOString().slice(0, 19).replace("T", " ") : "";
  return [schedd, id, ad.string("Owner") ?? "", time, outcomeOf(ad), ad.string("Cmd") ?? ""];
}

function outcomeOf(ad: ClassAd): string {
  if (ad.number("JobStatus") === REMOVED) return "removed";
  if (ad.boolean("ExitBySignal")) return `signal ${ad.number("ExitSignal") ?? "?"}`;
  return `exit ${ad.number("ExitCode") ?? "?"}`;
}
