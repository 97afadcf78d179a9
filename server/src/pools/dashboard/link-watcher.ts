import { messageOf } from "../errors";
import { checkLinks } from "../links/check-links";
import type { LinkReport } from "../links/health";
import { type Link, loadLinks } from "../links/link";
import { Feed } from "../monitor/feed";
import type { Pool } from "../pool";
import type { LinkSurvey } from "./link-figures";

const INTERVAL_MS = 60_000;

/** The checking of one set of links and pools. */
interface Rounds {
  /** Changes with the settings. */
  readonly key: string;
  readonly feed: Feed<void>;
  readonly reports: Map<string, LinkReport>;
}

/** Keeps the links' health fresh while it is watched. Each is told as it is judged, so a cut-off pool delays only its own. */
export class LinkWatcher {
  private rounds: Rounds | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly check = checkLinks,
  ) {}

  /** What is known now of the links in these settings, which from then on are the ones to check. */
  follow(settingsFile: string | undefined, pools: readonly Pool[]): LinkSurvey {
    let declared: readonly Link[];
    try {
      declared = loadLinks(settingsFile, pools);
    } catch (error) {
      this.forget();
      return { declared: [], reports: [], failure: messageOf(error) };
    }
    const written = declared.map((link) => ({ ...link, from: link.from.name, to: link.to.name }));
    const key = JSON.stringify([written, pools.map(({ settings }) => settings)]);
    if (key !== this.rounds?.key) this.forget();
    const { feed, reports } = (this.rounds ??= this.open(key, declared, pools));
    return { declared, reports: [...reports.values()], failure: feed.reading.failure };
  }

  watch(watched: boolean): void {
    this.rounds?.feed.watch(watched);
  }

  async invalidate(): Promise<void> {
    await this.rounds?.feed.invalidate();
  }

  forget(): void {
    clearTimeout(this.timer);
    this.rounds?.feed.dispose();
    this.rounds = undefined;
  }

  private open(key: string, links: readonly Link[], pools: readonly Pool[]): Rounds {
    const reports = new Map<string, LinkReport>();
    const round = async (signal: AbortSignal) => {
      const all = await this.check(links, pools, signal, (report) => {
        reports.set(report.link.name, report);
        this.onChange();
      });
      // A link that the ads no longer show is dropped.
      reports.clear();
      for (const report of all) reports.set(report.link.name, report);
    };
    // The feed's own timing would take the wait for a cut-off pool for a slow query, and rest ten times as long.
    const afterRound = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.invalidate(), INTERVAL_MS).unref();
      this.onChange();
    };
    return { key, reports, feed: new Feed(round, afterRound, Infinity) };
  }
}
