import { ACTIONS } from "../actions/actions";
import { OwnSource } from "../federation/own-source";
import { type Daemon, DAEMON_ATTRIBUTES, toDaemons } from "../model/daemon";
import { type Machine, toMachines } from "../model/machine";
import { SLOT_ATTRIBUTES } from "../model/slot";
import { valuesBySlot } from "../model/slot-groups";
import { type Pool, whyReadOnly } from "../pool";
import { listUsers, type User } from "../users";
import { Feed, type MakeFeed } from "./feed";
import { QueueMonitor } from "./queue-monitor";

export type Topic = "daemons" | "slots" | "jobs";

/** A negotiator answers only between its cycles. */
const USERS_INTERVAL_MS = 60_000;
const ACTION_TOOLS = [...new Set(Object.values(ACTIONS).flatMap(({ tools }) => tools))];

/** What is known of one pool. */
export class PoolMonitor {
  /** What the views show of it. */
  readonly own: OwnSource;
  readonly daemons: Feed<readonly Daemon[]>;
  readonly machines: Feed<ReadonlyMap<string, Machine>>;
  readonly users: Feed<readonly User[]>;
  /** Why each tool that an action needs cannot be run. */
  readonly missingTools: Feed<ReadonlyMap<string, string>>;
  readonly queues: QueueMonitor;
  /** Of a snapshot, once it has been read. */
  recordedAt: Date | undefined;
  private sieve: { readonly key: string; readonly feed: Feed<ReadonlyMap<string, string>> } | undefined;

  constructor(
    readonly pool: Pool,
    private readonly onChange: (topic: Topic) => void,
  ) {
    this.own = new OwnSource(pool);
    this.daemons = this.feedsFor("daemons")(async (_pool, signal) =>
      toDaemons(await this.own.daemons({ attributes: DAEMON_ATTRIBUTES }, signal)),
    );
    this.machines = this.feedsFor("slots")(async (_pool, signal) =>
      toMachines(await this.own.slots({ attributes: SLOT_ATTRIBUTES }, signal)),
    );
    this.users = this.feedsFor("daemons")(
      async ({ access }, signal) => (access ? listUsers(access, signal) : []),
      USERS_INTERVAL_MS,
    );
    this.missingTools = this.feedsFor(
      "daemons",
      "slots",
      "jobs",
    )(async ({ access }, signal) => (await access?.runner.missing(ACTION_TOOLS, signal)) ?? new Map(), Infinity);
    this.queues = new QueueMonitor(this.own, this.feedsFor("jobs"));
  }

  /**
   * The slots that meet a constraint, each with the value of an attribute. A query of its own, since HTCondor has the
   * whole ads to evaluate them in, and since totals must not shrink with a filter.
   */
  slotValues(constraint: string | undefined, attribute: string | undefined): Feed<ReadonlyMap<string, string>> {
    const key = JSON.stringify([constraint, attribute]);
    if (this.sieve?.key === key) return this.sieve.feed;
    this.sieve?.feed.dispose();
    const selection = { constraint, attributes: [...new Set(["Name", attribute ?? "Name"])], evaluated: true };
    const feed = this.feedsFor("slots")(async (_pool, signal) =>
      valuesBySlot(await this.own.slots(selection, signal), attribute),
    );
    this.sieve = { key, feed };
    return feed;
  }

  watch(topics: ReadonlySet<Topic>): void {
    this.daemons.watch(topics.has("daemons"));
    this.machines.watch(topics.has("slots"));
    this.queues.watch(topics.has("jobs"));
    this.missingTools.watch(topics.size > 0 && whyReadOnly(this.pool) === undefined);
  }

  /** Queries what is watched now, and the rest when it is next watched. */
  async invalidate(): Promise<void> {
    await Promise.all(this.parts().map((part) => part.invalidate()));
  }

  dispose(): void {
    for (const part of this.parts()) part.dispose();
  }

  private parts(): (Feed<unknown> | QueueMonitor)[] {
    const { daemons, machines, users, missingTools, queues, sieve } = this;
    return [daemons, machines, users, missingTools, queues, ...(sieve ? [sieve.feed] : [])];
  }

  private feedsFor(...topics: readonly Topic[]): MakeFeed {
    return (query, intervalMs) => {
      const dated = async (signal: AbortSignal) => {
        this.recordedAt = await this.pool.source.recordedAt?.();
        return query(this.pool, signal);
      };
      // A snapshot does not change.
      return new Feed(
        dated,
        () => topics.forEach((topic) => this.onChange(topic)),
        this.pool.access ? intervalMs : Infinity,
      );
    };
  }
}
