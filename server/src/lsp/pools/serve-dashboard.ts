import { figuresOf } from "../../pools/dashboard/figures";
import { idleCoresOf } from "../../pools/dashboard/idle-cores";
import { linkFiguresOf, type LinkSurvey } from "../../pools/dashboard/link-figures";
import { LinkWatcher } from "../../pools/dashboard/link-watcher";
import type { Market } from "../../pools/dashboard/market";
import { noticesOf, panelsOf, tilesOf } from "../../pools/dashboard/panels";
import { diagramOf } from "../../pools/dashboard/panels/diagram";
import { legendOf, toCell } from "../../pools/dashboard/panels/machine-map";
import { markOf } from "../../pools/dashboard/panels/panel";
import type { Survey } from "../../pools/dashboard/survey";
import { Watcher } from "../../pools/dashboard/watcher";
import type { Pool } from "../../pools/pool";
import { UserError } from "../../text/errors";
import { type Dashboard, DashboardChanged, LeaveDashboard, RefreshDashboard, WatchDashboard } from "../protocol";
import type { Service } from "./service";
import { remember } from "./views/remember";
import { timeOf } from "./views/wording";

/** Answers that come close together redraw the dashboard once. */
const GATHER_MS = 250;

const matchOnce = remember((_first: object, markets: readonly Market[]) => idleCoresOf(markets));

export function serveDashboard({ client, requests, fleet, settingsFile }: Service): void {
  const watchers = new Map<Pool, Watcher>();
  const links = new LinkWatcher(announce);
  let gathering: NodeJS.Timeout | undefined;

  function announce(): void {
    gathering ??= setTimeout(() => {
      gathering = undefined;
      // Sending fails only once the server has gone.
      if (process.connected) client.sendNotification(DashboardChanged, {}).catch(() => undefined);
    }, GATHER_MS).unref();
  }

  function watchOnly(shown: readonly Pool[], kept: readonly Pool[]): Survey[] {
    const alone = shown.length === 1;
    for (const [pool, watcher] of watchers) {
      watcher.watch(shown.includes(pool));
      // Alone, a pool counts what it runs for others too.
      if (shown.includes(pool) ? watcher.alone === alone : kept.includes(pool)) continue;
      watcher.dispose();
      watchers.delete(pool);
    }
    return shown.map((pool) => {
      const watcher = watchers.get(pool) ?? new Watcher(pool, alone, announce);
      watchers.set(pool, watcher);
      watcher.watch(true);
      return watcher.survey;
    });
  }

  const allPools = () => [...fleet.monitors.values()].map(({ pool }) => pool);

  requests.on(WatchDashboard, async ({ pool: wanted }): Promise<Dashboard> => {
    const all = allPools();
    // A snapshot would count a live pool's past twice.
    const live = all.filter(({ access }) => access);
    const one = all.find(({ name }) => name === wanted) ?? (live.length > 1 ? undefined : (live[0] ?? all[0]));
    const surveys = watchOnly(one ? [one] : live, all);
    if (surveys.length === 0) throw new UserError(fleet.settingsProblem ?? "There is no pool. Add one with Add Pool.");
    const checked = one ? undefined : links.follow(settingsFile(), all);
    links.watch(!one);
    // If a snapshot cannot be read, its queries say why.
    const recordedAt = await one?.source.recordedAt?.().catch(() => undefined);
    return {
      choices: [...(live.length > 1 ? [null] : []), ...all.map(({ name }) => name)],
      pool: one?.name ?? null,
      age: recordedAt ? `Snapshot of ${timeOf(recordedAt)}` : ageOf(surveys),
      ...present(surveys, checked),
    };
  });
  requests.on(LeaveDashboard, ({ closed }) => {
    watchOnly([], closed ? [] : allPools());
    if (closed) links.forget();
    else links.watch(false);
    return null;
  });
  requests.on(RefreshDashboard, async () => {
    await Promise.all([...watchers.values(), links].map((watcher) => watcher.invalidate()));
    return null;
  });
  process.once("disconnect", () => {
    watchOnly([], []);
    links.forget();
  });
}

function present(
  surveys: readonly Survey[],
  links: LinkSurvey | undefined,
): Pick<Dashboard, "notices" | "tiles" | "diagram" | "map" | "panels"> {
  const figures = figuresOf(surveys, (markets) => matchOnce(markets[0] ?? markets, markets));
  const machines = figures.machines ?? [];
  const mark = markOf(figures.gaps, ["machines"], figures.machines !== null);
  return {
    notices: noticesOf(figures, links?.failure),
    tiles: tilesOf(figures),
    diagram: links && diagramOf(figures.byPool, linkFiguresOf(links, surveys)),
    map: { mark, legend: legendOf(machines), cells: machines.map(toCell) },
    panels: panelsOf(figures),
  };
}

/** By the oldest part but the history, which is read less often. */
function ageOf(surveys: readonly Survey[]): string {
  const parts = surveys.flatMap(({ readings: { machines, daemons, queues, market } }) => [
    machines,
    daemons,
    queues,
    market,
  ]);
  const times = parts.flatMap(({ last }) => last?.at.getTime() ?? []);
  return times.length > 0 ? `As of ${timeOf(new Date(Math.min(...times)))}` : "";
}
