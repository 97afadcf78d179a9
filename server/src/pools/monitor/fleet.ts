import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../text/errors";
import { messageOf } from "../errors";
import { readerOf } from "../federation/neighbours";
import type { Pool } from "../pool";
import { PoolMonitor, type Topic } from "./pool-monitor";

/** Every pool in the settings, and what is known of each. */
export class Fleet {
  private current: ReadonlyMap<string, PoolMonitor> = new Map();
  private problem: string | undefined;
  private topics: ReadonlySet<Topic> = new Set();

  constructor(
    private readonly loadPools: () => readonly Pool[],
    private readonly onChange: (topic: Topic) => void,
  ) {
    this.reload();
  }

  /** By name, in the order of the settings. */
  get monitors(): ReadonlyMap<string, PoolMonitor> {
    return this.current;
  }

  /** Throws a UserError if there is none of that name. */
  get(name: string): PoolMonitor {
    const monitor = this.current.get(name);
    if (!monitor) throw new UserError(this.problem ?? `There is no pool "${name}". Refresh the views.`);
    return monitor;
  }

  /** Why the settings cannot be used. There are no pools meanwhile: the broken edit may have made one read-only. */
  get settingsProblem(): string | undefined {
    return this.problem;
  }

  watch(topics: ReadonlySet<Topic>): void {
    this.topics = topics;
    for (const monitor of this.current.values()) monitor.watch(topics);
  }

  /** Reads the settings again. A pool whose settings are the same keeps its data. */
  reload(): void {
    let pools: readonly Pool[] = [];
    try {
      pools = this.loadPools();
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
    const monitors = new Map(pools.map((pool) => [pool.name, this.monitorFor(pool)]));
    for (const [name, monitor] of this.current) if (monitors.get(name) !== monitor) monitor.dispose();
    this.current = monitors;
    // A pool that was kept must know the pools of now, and they it.
    const current = [...monitors.values()].map(({ pool }) => pool);
    const links = pools[0]?.neighbourhood?.links ?? [];
    for (const { neighbourhood } of current) if (neighbourhood) Object.assign(neighbourhood, { pools: current, links });
    this.watch(this.topics);
  }

  async invalidate(): Promise<void> {
    await Promise.all([...this.current.values()].map((monitor) => monitor.invalidate()));
  }

  dispose(): void {
    for (const monitor of this.current.values()) monitor.dispose();
  }

  private monitorFor(pool: Pool): PoolMonitor {
    const known = this.current.get(pool.name);
    const settingsOf = (each: Pool) => [each.settings, readerOf(each).settings];
    return known && isDeepStrictEqual(settingsOf(known.pool), settingsOf(pool))
      ? known
      : new PoolMonitor(pool, this.onChange);
  }
}
