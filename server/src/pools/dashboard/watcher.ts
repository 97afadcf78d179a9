import { Feed } from "../monitor/feed";
import type { Pool } from "../pool";
import type { Answer } from "./schedds";
import { type Findings, type Part, queriesOf, type Survey } from "./survey";

const INTERVAL_MS = 60_000;
/** The schedd starts a process to read its history. */
const HISTORY_INTERVAL_MS = 300_000;

/** Keeps one pool's survey fresh while it is watched. */
export class Watcher {
  private readonly feeds: { readonly [Each in Part]: Feed<Answer<Findings[Each]>> };

  constructor(
    private readonly pool: Pool,
    readonly alone: boolean,
    onChange: () => void,
  ) {
    const queries = queriesOf(pool, alone);
    // A snapshot does not change.
    const feed = <Each extends Part>(part: Each, intervalMs = INTERVAL_MS) =>
      new Feed<Answer<Findings[Each]>>(queries[part], onChange, pool.access ? intervalMs : Infinity);
    this.feeds = {
      machines: feed("machines"),
      daemons: feed("daemons"),
      queues: feed("queues"),
      market: feed("market"),
      history: feed("history", HISTORY_INTERVAL_MS),
    };
  }

  get survey(): Survey {
    const { machines, daemons, queues, market, history } = this.feeds;
    return {
      pool: this.pool.name,
      settings: this.pool.settings,
      readings: {
        machines: machines.reading,
        daemons: daemons.reading,
        queues: queues.reading,
        market: market.reading,
        history: history.reading,
      },
    };
  }

  watch(watched: boolean): void {
    for (const feed of Object.values(this.feeds)) feed.watch(watched);
  }

  async invalidate(): Promise<void> {
    await Promise.all(Object.values(this.feeds).map((feed) => feed.invalidate()));
  }

  dispose(): void {
    for (const feed of Object.values(this.feeds)) feed.dispose();
  }
}
