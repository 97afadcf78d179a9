import { UserError } from "../../text/errors";
import type { Pool } from "../pool";
import type { LinkSettings } from "../settings/links";

/** A pool that is cut off must not hold up the view of another for its whole deadline, nor at each refresh. */
const GLANCE_MS = 8000;
const REST_MS = 60_000;

/** What else the settings list. It is replaced when they are read again, so that a pool can outlive a change to others. */
export interface Neighbourhood {
  pools: readonly Pool[];
  links: readonly LinkSettings[];
}

/** The other live pools. */
export function neighboursOf({ name, neighbourhood }: Pool): Pool[] {
  return neighbourhood?.pools.filter((other) => other.name !== name && other.access) ?? [];
}

/** The pool whose collector is asked for this one's ads: its meta collector, or itself. */
export function readerOf(pool: Pool): Pool {
  return neighboursOf(pool).find(({ name }) => name === pool.settings.via) ?? pool;
}

/** Whether its ads are copies, of which the meta collector may lack whole kinds. */
export function isForwarded({ settings }: Pool): boolean {
  return settings.meta === true || settings.via !== undefined;
}

const restingUntil = new WeakMap<Pool, Map<string, number>>();

/** For what one can do without. Gives nothing if the daemon fails or is slow. */
export async function glance<Answer>(
  pool: Pool,
  daemon: string,
  ask: (signal: AbortSignal) => Promise<Answer>,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const resting = restingUntil.get(pool) ?? new Map<string, number>();
  restingUntil.set(pool, resting);
  const startedAt = Date.now();
  if (startedAt < (resting.get(daemon) ?? 0)) return undefined;
  const timeout = AbortSignal.timeout(GLANCE_MS);
  try {
    return await ask(signal ? AbortSignal.any([signal, timeout]) : timeout);
  } catch (error) {
    if (signal?.aborted || !(timeout.aborted || error instanceof UserError)) throw error;
    if (timeout.aborted || Date.now() - startedAt > GLANCE_MS / 4) resting.set(daemon, Date.now() + REST_MS);
    return undefined;
  }
}
