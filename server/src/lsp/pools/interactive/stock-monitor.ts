import { Feed } from "../../../pools/monitor/feed";
import { stockDuty } from "../../../provision/interactive/duty";
import { observe } from "../../../provision/interactive/observe";
import { readReport, type StockReport } from "../../../provision/interactive/report";
import { openStocks, type Stock } from "../../../provision/interactive/stock";
import { tally } from "../../../provision/interactive/tally";
import type { Site } from "../duties/duties";
import { DutyMonitor, type Polled } from "../duties/duty-monitor";
import type { TreeNode } from "../views/branch";
import { type Seen, stockNode } from "./stock-rows";

/** The cost comes from the history, and reading that costs the schedd a process. */
const REPORT_INTERVAL_MS = 60_000;

export function monitorStocks({ settings, pools }: Site, onChange: () => void): StockMonitor[] {
  return openStocks(settings, pools).map((stock) => new StockMonitor(stock, onChange));
}

/** What is known of one entry's placeholders. */
export class StockMonitor extends DutyMonitor {
  protected readonly ownCommands = ["fillPlaceholders", "removePlaceholder"] as const;
  private readonly seen: Feed<Seen>;
  private readonly report: Feed<StockReport>;

  constructor(
    readonly stock: Stock,
    onChange: () => void,
  ) {
    super(stockDuty(stock), [stock.settings, stock.controller], onChange);
    this.seen = new Feed((signal) => see(stock, signal), onChange);
    this.report = new Feed((signal) => readReport(stock, signal), onChange, REPORT_INTERVAL_MS);
  }

  protected get own(): Polled[] {
    return [this.seen, this.report];
  }

  node(): TreeNode {
    const { seen, report, controller } = this;
    return stockNode(this.stock, { seen: seen.reading, report: report.reading, controller: controller.reading });
  }
}

export async function see(stock: Stock, signal: AbortSignal): Promise<Seen> {
  const sight = await observe(stock, signal);
  const { now, shelf, placeholders, newer } = sight;
  return { now, schedd: shelf.schedd.name, lines: tally(sight), placeholders, newer };
}
