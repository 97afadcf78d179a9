/** What placeholders cost, in idle core-hours. */
import type { StockSettings } from "../../pools/settings/interactive";
import type { Placeholder } from "./model";
import { minutesADay, ownersOf, WORKING_DAYS } from "./schedule";

export interface Cost {
  /** By those in the queue, and those that the history still shows. */
  readonly spent: number;
  /** When the earliest of those started. */
  readonly since?: number;
  readonly withHistory: boolean;
  /** Held at this moment. */
  readonly idleCores: number;
  /** As configured, if all that are wanted run: on a working day, and in a week. */
  readonly perDay: number;
  readonly perWeek: number;
}

export function costOf(
  settings: StockSettings,
  queued: readonly Placeholder[],
  history: readonly Placeholder[] | undefined,
): Cost {
  // One that leaves between the two looks is in both.
  const all = [...new Map([...queued, ...(history ?? [])].map((each) => [each.id, each])).values()];
  const starts = all.flatMap(({ firstStart }) => firstStart ?? []);
  const owners = ownersOf(settings).length;
  const daily = settings.sizes.map((size) => ({
    hours: (owners * size.count * size.cores * minutesADay(size)) / 60,
    days: size.weekends ? 7 : WORKING_DAYS,
  }));
  return {
    spent: total(all, ({ size, secondsRun }) => size.cores * secondsRun) / 3600,
    since: starts.length > 0 ? Math.min(...starts) : undefined,
    withHistory: history !== undefined,
    idleCores: total(queued, ({ state, size }) => (state === "ready" ? size.cores : 0)),
    perDay: total(daily, ({ hours }) => hours),
    perWeek: total(daily, ({ hours, days }) => hours * days),
  };
}

function total<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}
