import { messageOf } from "../errors";
import type { Pool } from "../pool";
import { NotRecorded } from "../sources/source";

const INTERVAL_MS = 10_000;
/** Time for a query that is due to be answered. */
const GRACE_MS = 20_000;
const MAX_BACK_OFF_MS = 120_000;
/** The daemons are shared, so a slow query is followed by a rest this many times as long. */
const REST_FACTOR = 10;

/** With no part, the first query has not ended. With data and a failure, the data is stale. */
export interface Reading<Data> {
  readonly last?: { readonly data: Data; readonly at: Date };
  /** The data has not been kept fresh, since nobody looked. */
  readonly old?: boolean;
  /** Why the latest query failed. */
  readonly failure?: string;
  /** Why there is nothing to read, when that is no fault. */
  readonly absence?: string;
}

export type MakeFeed = <Data>(
  query: (pool: Pool, signal: AbortSignal) => Promise<Data>,
  intervalMs?: number,
) => Feed<Data>;

/** The answer to one query, kept fresh while it is watched or read. Two of its queries never overlap. */
export class Feed<Data> {
  private current: Reading<Data> = {};
  private watched = false;
  private wanted = false;
  private failures = 0;
  private dueAt = 0;
  private freshUntil = Infinity;
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private queued: Promise<void> | undefined;
  private readonly disposal = new AbortController();

  constructor(
    private readonly query: (signal: AbortSignal) => Promise<Data>,
    private readonly onChange: () => void,
    private readonly intervalMs = INTERVAL_MS,
  ) {}

  get reading(): Reading<Data> {
    return Date.now() > this.freshUntil ? { ...this.current, old: true } : this.current;
  }

  watch(watched: boolean): void {
    this.watched = watched;
    this.schedule();
  }

  /**
   * The reading, for a row that is open, and one more query when it is due. An open row is read again after each
   * answer and a closed one is not, so the polling goes on for just as long as someone looks.
   */
  want(): Reading<Data> {
    this.wanted = true;
    this.schedule();
    return this.reading;
  }

  /** The reading, and a query only if there has been none since the last refresh. */
  sample(): Reading<Data> {
    return this.dueAt === 0 ? this.want() : this.reading;
  }

  /** Waits for the query that is under way or due. */
  async settled(): Promise<void> {
    await (this.running ?? (this.active && this.dueAt <= Date.now() ? this.refresh() : undefined));
  }

  /** Queries now, watched or not. A query already under way may predate a change, so another follows it. */
  refresh(): Promise<void> {
    if (this.running) {
      return (this.queued ??= this.running.then(() => {
        this.queued = undefined;
        return this.refresh();
      }));
    }
    if (this.disposal.signal.aborted) return Promise.resolve();
    clearTimeout(this.timer);
    return (this.running = this.load().then(() => {
      this.running = undefined;
      this.wanted = false;
      this.schedule();
      if (!this.disposal.signal.aborted) this.onChange();
    }));
  }

  /** The data may be out of date: queries now if watched, else as soon as it is. */
  async invalidate(): Promise<void> {
    this.dueAt = 0;
    if (this.active) await this.refresh();
  }

  dispose(): void {
    this.disposal.abort();
    this.schedule();
  }

  private get active(): boolean {
    return (this.watched || this.wanted) && !this.disposal.signal.aborted;
  }

  private async load(): Promise<void> {
    const startedAt = Date.now();
    try {
      this.current = { last: { data: await this.query(this.disposal.signal), at: new Date() } };
      this.failures = 0;
      this.dueAt = Date.now() + Math.max(this.intervalMs, REST_FACTOR * (Date.now() - startedAt));
      this.freshUntil = this.dueAt + GRACE_MS;
    } catch (error) {
      if (error instanceof NotRecorded) {
        this.current = { absence: error.message };
        this.dueAt = Infinity;
        return;
      }
      this.current = { last: this.current.last, failure: messageOf(error) };
      this.dueAt = Date.now() + Math.min(MAX_BACK_OFF_MS, INTERVAL_MS * 2 ** this.failures++);
    }
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (!this.active || this.running || this.dueAt === Infinity) return;
    this.timer = setTimeout(() => void this.refresh(), Math.max(0, this.dueAt - Date.now()));
  }
}
