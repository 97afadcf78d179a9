import { type Daemon, DAEMON_ATTRIBUTES, toDaemons } from "../model/daemon";
import { naturalOrder } from "../model/group";
import { JOB_ATTRIBUTES } from "../model/job";
import { type Machine, toMachines } from "../model/machine";
import { type Queue, toQueue } from "../model/queue";
import { SLOT_ATTRIBUTES } from "../model/slot";
import type { Pool } from "../pool";
import { Feed } from "./feed";

export type Topic = "daemons" | "slots" | "jobs";

type Queues = ReadonlyMap<string, Feed<Queue>>;

/** What is known of one pool. Each schedd has a feed of its own, so that one that hangs delays no other. */
export class PoolMonitor {
  readonly daemons: Feed<ReadonlyMap<string, Daemon>>;
  readonly machines: Feed<ReadonlyMap<string, Machine>>;
  readonly schedds: Feed<Queues>;
  /** Of a snapshot, once it has been read. */
  recordedAt: Date | undefined;
  private queues: Queues = new Map();
  private topics: ReadonlySet<Topic> = new Set();

  constructor(
    readonly pool: Pool,
    private readonly onChange: (topic: Topic) => void,
  ) {
    const { source } = pool;
    this.daemons = this.feed("daemons", async (signal) =>
      toDaemons(await source.daemons({ attributes: DAEMON_ATTRIBUTES }, signal)),
    );
    this.machines = this.feed("slots", async (signal) =>
      toMachines(await source.slots({ attributes: SLOT_ATTRIBUTES }, signal)),
    );
    this.schedds = this.feed("jobs", async (signal) => this.followSchedds(await source.scheddNames(signal)));
  }

  watch(topics: ReadonlySet<Topic>): void {
    this.topics = topics;
    this.daemons.watch(topics.has("daemons"));
    this.machines.watch(topics.has("slots"));
    for (const feed of [this.schedds, ...this.queues.values()]) feed.watch(topics.has("jobs"));
  }

  /** Queries what is watched now, and the rest when it is next watched. */
  async invalidate(): Promise<void> {
    const jobs = async () => {
      const known = this.queues;
      await Promise.all([this.schedds, ...known.values()].map((feed) => feed.invalidate()));
      await Promise.all([...this.queues].filter(([name]) => !known.has(name)).map(([, feed]) => feed.invalidate()));
    };
    await Promise.all([this.daemons.invalidate(), this.machines.invalidate(), jobs()]);
  }

  dispose(): void {
    this.topics = new Set();
    for (const feed of [this.daemons, this.machines, this.schedds, ...this.queues.values()]) feed.dispose();
  }

  private followSchedds(names: readonly string[]): Queues {
    const queues = new Map(
      names.toSorted(naturalOrder).map((name) => [name, this.queues.get(name) ?? this.queue(name)]),
    );
    for (const [name, feed] of this.queues) if (!queues.has(name)) feed.dispose();
    return (this.queues = queues);
  }

  private queue(schedd: string): Feed<Queue> {
    const feed = this.feed("jobs", async (signal) =>
      toQueue(await this.pool.source.jobs(schedd, { attributes: JOB_ATTRIBUTES }, signal)),
    );
    feed.watch(this.topics.has("jobs"));
    return feed;
  }

  private feed<Data>(topic: Topic, query: (signal: AbortSignal) => Promise<Data>): Feed<Data> {
    const dated = async (signal: AbortSignal) => {
      this.recordedAt ??= await this.pool.source.recordedAt?.();
      return query(signal);
    };
    return new Feed(dated, () => this.onChange(topic));
  }
}
