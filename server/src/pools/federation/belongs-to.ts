/** A slot or a schedd belongs to the pool whose collector it is configured with. */
import type { Pool } from "../pool";
import { nameFor, sameCollector } from "./addresses";
import { neighboursOf } from "./neighbours";
import { glanceAtRoster, means, rosterOf } from "./roster";

/** A schedd that a pool's collector lists. */
export interface Listing {
  readonly name: string;
  readonly home: string | undefined;
  /** Whose it is, by the name in the settings, or else by its collector's. */
  readonly pool: string;
  /** The pool of the settings that shows its queue. Absent for one that flocks in from a pool that they do not list. */
  readonly shownBy: Pool | undefined;
}

/** The pool of the settings that has this collector, which `asker`'s ads name. A meta collector is nobody's home. */
export async function belongsTo(asker: Pool, collector: string | undefined, signal?: AbortSignal) {
  if (collector === undefined) return undefined;
  const pools = [asker, ...neighboursOf(asker)].filter(({ settings }) => !settings.meta);
  const named = pools.find((pool) => means(asker, collector, pool, pool.settings.collector));
  if (named) return named;
  const rosters = await Promise.all(pools.map((pool) => glanceAtRoster(pool, signal)));
  return pools.find((pool, index) => means(asker, collector, pool, rosters[index]?.collectors));
}

/** Of a meta collector's, a pool that is read through it has only its own. */
export async function scheddsOf(pool: Pool, names: readonly string[], signal?: AbortSignal): Promise<Listing[]> {
  if (names.length === 0) return [];
  const { meta, via } = pool.settings;
  const { schedds } = await rosterOf(pool, names, signal);
  const listings: Listing[] = [];
  for (const name of names) {
    const { home, atHome = via === undefined } = schedds.get(name) ?? {};
    if (!atHome && via !== undefined) continue;
    const owner = atHome && !meta ? pool : await belongsTo(pool, home, signal);
    const shownBy = owner ?? (meta ? pool : await metaWith(pool, name, home, signal));
    listings.push({ name, home, pool: owner?.name ?? nameFor(home), shownBy });
  }
  return listings;
}

/** Where a schedd that a job's ad names can be asked. Its collector, if the ad names that too, spares the search. */
export async function findSchedd(asker: Pool, schedd: string, collector: string | undefined, signal?: AbortSignal) {
  const owner = await belongsTo(asker, collector, signal);
  if (owner) return { pool: owner, name: owner.name };
  const pools = [asker, ...neighboursOf(asker)].sort(
    (a, b) => Number(a.settings.meta ?? 0) - Number(b.settings.meta ?? 0),
  );
  const rosters = await Promise.all(pools.map((pool) => glanceAtRoster(pool, signal)));
  for (const [index, pool] of pools.entries()) {
    const listed = rosters[index]?.schedds.get(schedd);
    if (listed?.atHome) return { pool, name: pool.settings.meta ? nameFor(listed.home) : pool.name };
  }
  return undefined;
}

async function metaWith(asker: Pool, schedd: string, home: string | undefined, signal?: AbortSignal) {
  for (const meta of neighboursOf(asker).filter(({ settings }) => settings.meta)) {
    if (sameCollector(home, (await glanceAtRoster(meta, signal))?.schedds.get(schedd)?.home)) return meta;
  }
  return undefined;
}
