import { explainJob } from "../../pools/explain/explain";
import { parseJobName } from "../../pools/jobs/ids";
import { partition } from "../../pools/model/group";
import { controllerStatus } from "../../provision/controller/status";
import { stockDuty } from "../../provision/interactive/duty";
import { readReport, type StockReport } from "../../provision/interactive/report";
import type { Stock } from "../../provision/interactive/stock";
import { describeCost } from "../../provision/interactive/wording";
import { describeSize } from "../../provision/slurm/plan/size";
import { UserError } from "../../text/errors";
import { duration } from "../../text/wording";
import type { EntryOptions } from "../choose-entry";
import { describeStatus } from "../controller/status";
import { print, printJson, table } from "../output";

/** Each explanation reads all the pool's slots. */
const MOST_EXPLAINED = 3;

export async function showStatus(stock: Stock, { format }: EntryOptions, signal: AbortSignal): Promise<void> {
  const [report, controller] = await Promise.all([
    readReport(stock, signal),
    controllerStatus(stockDuty(stock), signal),
  ]);
  const why = await explainWaiting(stock, report, signal);
  if (format === "json") {
    printJson({ ...report, why, controller });
    return;
  }
  const remarks = [
    ...report.notes.map(({ level, message }) => `${level}: ${message}`),
    ...why.map(({ job, answer, cures }) => [`Why ${job} waits: ${answer}`, ...cures].join("\n  ")),
  ];
  const parts = [
    report.summary,
    ...tablesOf(report),
    describeCost(report.cost),
    ...remarks,
    describeStatus(controller),
  ];
  print(parts.join("\n\n"));
}

/** The oldest that waits, of each size. */
async function explainWaiting({ pool }: Stock, { schedd, placeholders }: StockReport, signal: AbortSignal) {
  const waiting = placeholders.filter(({ state }) => state === "waiting");
  const chosen = [...partition(waiting, ({ shape }) => shape).values()].slice(0, MOST_EXPLAINED);
  const explained = chosen.map(async ([{ id }]) => {
    try {
      const { cause, answer, cures } = await explainJob(pool, { ...parseJobName(id), schedd }, signal);
      return { job: id, cause, answer, cures };
    } catch (error) {
      if (!(error instanceof UserError) || signal.aborted) throw error;
      return { job: id, cause: "cannot-tell", answer: error.message, cures: [] };
    }
  });
  return Promise.all(explained);
}

function tablesOf({ now, lines, placeholders }: StockReport): string[] {
  const some = (header: string[], rows: string[][]) => (rows.length > 0 ? table(header, rows) : []);
  return [
    some(
      ["OWNER", "SIZE", "WANTED", "READY", "WAITING"],
      lines.map(({ owner, size, wanted, ready, waiting }) => [
        owner,
        describeSize(size),
        ...[wanted, ready, waiting].map(String),
      ]),
    ),
    some(
      ["ID", "OWNER", "SIZE", "STATE", "FOR", "SLOT OR CAUSE"],
      placeholders.map(({ id, owner, size, state, since, slot, holdReason }) => [
        ...[id, owner, describeSize(size), state, duration(Math.max(0, now - since))],
        holdReason ?? slot ?? "",
      ]),
    ),
  ].flat();
}
