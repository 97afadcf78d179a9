import type { Command } from "commander";
import { type Figures, figuresOf } from "../../../pools/dashboard/figures";
import { linkFiguresOf } from "../../../pools/dashboard/link-figures";
import { noticesOf, panelsOf, tilesOf } from "../../../pools/dashboard/panels";
import { legendOf } from "../../../pools/dashboard/panels/machine-map";
import type { Mark, Panel } from "../../../pools/dashboard/panels/panel";
import { surveyOnce } from "../../../pools/dashboard/survey";
import { findSettingsFile } from "../../../pools/settings/location";
import { complain, print, printJson, table } from "../../output";
import { choosePool, choosePools } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";
import { describeDiagram, surveyLinks } from "./links";

export function addDashboardCommands(program: Command): void {
  withPoolOptions(program.command("dashboard"))
    .description("show who uses a pool, which idle cores jobs can use, holds, wasted memory and failing machines")
    .addHelpText(
      "after",
      "\nWithout --pool, the live pools are added up, and shown with their links and the health of each.",
    )
    .action((options: PoolOptions) => interruptible((signal) => showDashboard(options, signal)));
}

async function showDashboard(options: PoolOptions, signal: AbortSignal): Promise<void> {
  const chosen = choosePools(options);
  const live = chosen.filter(({ access }) => access);
  const pools = live.length > 0 ? live : [choosePool(options)];
  const [surveys, checked] = await Promise.all([
    Promise.all(pools.map((pool) => surveyOnce(pool, pools.length === 1, signal))),
    pools.length > 1 ? surveyLinks(options.settings ?? findSettingsFile([], process.env), chosen, signal) : undefined,
  ]);
  const figures = figuresOf(surveys);
  const links = checked ? linkFiguresOf(checked, surveys) : null;
  const diagram = checked ? [describeDiagram(figures.byPool, links)] : [];
  if (options.format === "json") printJson({ ...figures, links });
  else print([headline(figures), ...diagram, ...panelsOf(figures).map(describePanel)].join("\n\n"));
  for (const { text, fault } of noticesOf(figures, checked?.failure)) {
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
