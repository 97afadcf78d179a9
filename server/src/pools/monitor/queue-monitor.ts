import type { Listing } from "../federation/belongs-to";
import type { OwnSource } from "../federation/own-source";
import { byId } from "../jobs/ids";
import { DAEMON_ATTRIBUTES, toDaemons } from "../model/daemon";
import { naturalOrder } from "../model/group";
import { type Job, JOB_ATTRIBUTES, toJob } from "../model/job";
import { PAST_JOB_ATTRIBUTES, type PastJob, toPastJob } from "../model/past-job";
import type { Tally } from "../model/queue";
import type { Feed, MakeFeed } from "./feed";

/** With more schedds than this, a queue is read only while its row is open. */
export const FEW_SCHEDDS = 3;
export const HISTORY_LENGTH = 100;
/** The schedd starts a process to read its history. */
const HISTORY_INTERVAL_MS = 60_000;

export interface Schedd extends Listing {
  /** As the collector has them, for when the queue has not been read. */
  readonly totals: Tally | undefined;
}

export interface ScheddFeeds {
  /** In the order of their ids. */
  readonly jobs: Feed<readonly Job[]>;
  readonly history: Feed<readonly PastJob[]>;
}

/** A pool's queues. Each schedd has feeds of its own, so that one that hangs delays no other. */
export class QueueMonitor {
  readonly schedds: Feed<readonly Schedd[]>;
  private readonly feeds = new Map<string, ScheddFeeds>();
  private names: ReadonlySet<string> = new Set();
  private constraint: string | undefined;
  private watched = false;

  constructor(
    private readonly source: OwnSource,
    private readonly makeFeed: MakeFeed,
  ) {
    this.schedds = makeFeed(async (_pool, signal) => {
      const listings = (await source.schedds(signal)).toSorted((a, b) => naturalOrder(a.name, b.name));
      const names = listings.filter((listing) => source.shows(listing)).map(({ name }) => name);
      const selection = { constraint: 'MyType == "Scheduler"', attributes: DAEMON_ATTRIBUTES };
      const daemons = names.length > FEW_SCHEDDS ? toDaemons(await source.daemons(selection, signal)) : [];
      this.names = new Set(names);
      this.follow();
      return listings.map((each) => ({ ...each, totals: daemons.find(({ name }) => name === each.name)?.jobs }));
    });
  }

  /** Has the schedds send only the jobs that meet the constraint. */
  select(constraint: string | undefined): void {
    if (constraint === this.constraint) return;
    this.constraint = constraint;
    for (const name of this.feeds.keys()) this.drop(name);
    this.follow();
  }

  feedsOf(schedd: string): ScheddFeeds {
    const feeds = this.feeds.get(schedd) ?? this.open(schedd);
    this.feeds.set(schedd, feeds);
    return feeds;
  }

  /** Why the schedd did not answer when it was last asked. The collector goes on listing one that hangs. */
  failureOf(schedd: string): string | undefined {
    return this.watched ? this.feeds.get(schedd)?.jobs.reading.failure : undefined;
  }

  watch(watched: boolean): void {
    this.watched = watched;
    this.schedds.watch(watched);
    this.follow();
  }

  async invalidate(): Promise<void> {
    const known = new Set(this.all());
    await Promise.all([...known].map((feed) => feed.invalidate()));
    await Promise.all(this.all().flatMap((feed) => (known.has(feed) ? [] : feed.settled())));
  }

  dispose(): void {
    this.watched = false;
    for (const feed of this.all()) feed.dispose();
  }

  private all(): Feed<unknown>[] {
    return [this.schedds, ...[...this.feeds.values()].flatMap(({ jobs, history }) => [jobs, history])];
  }

  private follow(): void {
    for (const name of this.feeds.keys()) if (!this.names.has(name)) this.drop(name);
    for (const name of this.names) this.feedsOf(name).jobs.watch(this.watched && this.names.size <= FEW_SCHEDDS);
  }

  private drop(schedd: string): void {
    this.feeds.get(schedd)?.jobs.dispose();
    this.feeds.get(schedd)?.history.dispose();
    this.feeds.delete(schedd);
  }

  private open(schedd: string): ScheddFeeds {
    const { constraint, source } = this;
    return {
      jobs: this.makeFeed(async (_pool, signal) => {
        const ads = await source.jobs(schedd, { constraint, attributes: JOB_ATTRIBUTES }, signal);
        return ads.map(toJob).sort(byId);
      }),
      history: this.makeFeed(async (_pool, signal) => {
        const ads = await source.history(
          schedd,
          { constraint, attributes: PAST_JOB_ATTRIBUTES },
          HISTORY_LENGTH,
          signal,
        );
        return ads.map(toPastJob);
      }, HISTORY_INTERVAL_MS),
    };
  }
}
