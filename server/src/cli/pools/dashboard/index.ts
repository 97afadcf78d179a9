import type { Command } from "commander";
import { type Figures, figuresOf } from "../../../pools/dashboard/figures";
import { noticesOf, panelsOf, tilesOf } from "../../../pools/dashboard/panels";
import { legendOf } from "../../../pools/dashboard/panels/machine-map";
import type { Mark, Panel } from "../../../pools/dashboard/panels/panel";
import { surveyOnce } from "../../../pools/dashboard/survey";
import { complain, print, printJson, table } from "../../output";
import { choosePool, choosePools } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";

export function addDashboardCommands(program: Command): void {
  withPoolOptions(program.command("dashboard"))
    .description("show who uses a pool, which idle cores jobs can use, holds, wasted memory and failing machines")
    .addHelpText("after", "\nWithout --pool, the live pools are added up.")
    .action((options: PoolOptions) => interruptible((signal) => showDashboard(options, signal)));
}

async function showDashboard(options: PoolOptions, signal: AbortSignal): Promise<void> {
  const live = choosePools(options).filter(({ access }) => access);
  const pools = live.length > 0 ? live : [choosePool(options)];
  const figures = figuresOf(await Promise.all(pools.map(({ name, source }) => surveyOnce(name, source, signal))));
  if (options.format === "json") printJson(figures);
  else print([headline(figures), ...panelsOf(figures).map(describePanel)].join("\n\n"));
  for (const { text, fault } of noticesOf(figures)) {
    complain(text);
    if (fault) process.exitCode = 1;
  }
}

function headline(figures: Figures): string {
  const states = legendOf(figures.machines ?? []).map(({ label, machines }) => [`  ${label}`, machines]);
  const tiles = tilesOf(figures).map(({ label, value, mark }) => [label, marked(value, mark)]);
  return table(["Pools", figures.pools.join(", ")], tiles.toSpliced(1, 0, ...states));
}

function describePanel({ title, mark, summary, columns, lines, notes }: Panel): string {
  const cells = lines.map((line) => line.cells);
  const body = cells.length > 0 ? [table(columns, cells)] : [];
  return [marked(title.toUpperCase(), mark), summary, ...body, ...notes].join("\n");
}

function marked(text: string, mark: Mark | undefined): string {
  return mark === undefined ? text : `${text} (${mark})`;
}
