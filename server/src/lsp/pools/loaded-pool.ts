import { readWholePool, type WholePool } from "../../pools/whole-pool";
import type { Fleet } from "../../pools/monitor/fleet";
import type { Pool } from "../../pools/pool";

export interface Loaded {
  readonly pool: Pool;
  readonly ads: WholePool;
}

/** The one pool that open files are judged against. Its whole ads are large, so loading another replaces it. */
export class LoadedPool {
  private loaded: Loaded | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly fleet: Fleet) {}

  /** Nothing until the user has asked for a pool, or once its settings have changed. */
  get current(): Loaded | undefined {
    return this.loaded;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  async load(name: string, signal: AbortSignal): Promise<Loaded> {
    const { pool } = this.fleet.get(name);
    const loaded = { pool, ads: await readWholePool(pool.source, signal) };
    this.set(loaded);
    return loaded;
  }

  /** For after the settings were read again. */
  dropIfGone(): void {
    const pool = this.loaded?.pool;
    if (pool && this.fleet.monitors.get(pool.name)?.pool !== pool) this.set(undefined);
  }

  private set(loaded: Loaded | undefined): void {
    this.loaded = loaded;
    for (const listener of this.listeners) listener();
  }
}
