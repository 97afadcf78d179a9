import { isForwarded, readerOf } from "../federation/neighbours";
import { OwnSource } from "../federation/own-source";
import type { Pool } from "../pool";
import type { MarketSource } from "./market";

/** For counting, a pool has what belongs to it. With `alone`, also what it holds or runs of pools that are not shown. */
export function sourcesOf(pool: Pool, alone: boolean): { readonly own: OwnSource; readonly market: MarketSource } {
  const own = new OwnSource(pool, alone);
  // For matching, it has whatever waits for its slots: the jobs that flock to it, and the copies that were sent to it.
  if (!isForwarded(pool)) return { own, market: pool.source };
  const market: MarketSource = {
    slots: (selection, signal) => own.slots(selection, signal),
    scheddNames: (signal) => own.scheddNames(signal),
    jobs: (schedd, selection, signal) => readerOf(pool).source.jobs(schedd, selection, signal),
  };
  return { own, market };
}
