import { planFill, planRemove } from "../../provision/interactive/by-hand";
import { UserError } from "../../text/errors";
import { GetPlaceholders, PlanFill, PlanPlaceholderRemoval } from "../protocol";
import { candidatesAmong } from "./duties/duty-rows";
import { placeholderNode } from "./interactive/placeholder-rows";
import { see, StockMonitor } from "./interactive/stock-monitor";
import type { Service } from "./service";

export function servePlaceholders({ requests, duties, plans, reloadSettings }: Service): void {
  function monitorOf(duty: string): StockMonitor {
    reloadSettings();
    const monitor = duties.get(duty);
    if (monitor instanceof StockMonitor) return monitor;
    throw new UserError(`${duty} keeps no placeholders.`);
  }

  requests.on(PlanFill, async ({ duty }, signal) => {
    const monitor = monitorOf(duty);
    return plans.offer(await planFill(monitor.stock, signal), monitor);
  });
  requests.on(PlanPlaceholderRemoval, async ({ duty, targets }, signal) => {
    if (targets.length === 0) throw new UserError("Choose at least one placeholder.");
    const monitor = monitorOf(duty);
    return plans.offer(await planRemove(monitor.stock, targets, signal), monitor);
  });
  requests.on(GetPlaceholders, async ({ duty }, signal) => {
    const { stock } = monitorOf(duty);
    const seen = await see(stock, signal);
    const rows = seen.placeholders.map((each) => placeholderNode(stock.pool.name, seen, each));
    return candidatesAmong(stock.pool.name, rows);
  });
}
