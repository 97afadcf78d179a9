/** Where a change to a pool is sent, when other pools' daemons are listed beside its own. */
import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import { listSchedds, type Schedd } from "../jobs/schedds";
import { type Access, type Pool, whyReadOnly } from "../pool";
import { scheddsOf } from "./belongs-to";
import { neighboursOf, readerOf } from "./neighbours";

export interface WayToJobs {
  readonly access: Access;
  readonly schedds: readonly Schedd[];
}

/** A collector only tells where a schedd is, so a meta collector serves as well as the pool's own. */
export async function wayToJobs(pool: Pool | undefined, own: Access, signal?: AbortSignal): Promise<WayToJobs> {
  if (!pool?.neighbourhood) return { access: own, schedds: await listSchedds(own, signal) };
  const reader = readerOf(pool);
  const access = (whyReadOnly(reader) === undefined ? reader.access : undefined) ?? own;
  const listed = await listSchedds(access, signal);
  const listings = await scheddsOf(
    pool,
    listed.map(({ name }) => name),
    signal,
  );
  const schedds = listings.map(({ name, shownBy }) => ({
    ...(listed.find((schedd) => schedd.name === name) ?? { name, host: name }),
    isVisitor: shownBy !== pool && !pool.settings.meta,
    refusal: shownBy && whyReadOnly(shownBy),
  }));
  return { access, schedds };
}

/** The tools would silently answer for just one of the pools. */
export function refuseUsersOfMeta(pool: Pool): void {
  if (!pool.settings.meta) return;
  throw new UserError(
    `${pool.name} is a meta collector, and each pool's own negotiator keeps its users' priorities. Choose that pool, and add it to the settings if need be.`,
  );
}

/** For a change that does not tell whose its targets are. A meta collector must be no way round "readOnly". */
export function refuseGuardedMembers(pool: Pool): void {
  if (!pool.settings.meta) return;
  // Any pool may forward its ads, whether or not the settings say so.
  const guarded = neighboursOf(pool).filter(({ settings }) => settings.readOnly);
  if (guarded.length === 0) return;
  const names = someOf(guarded.map(({ name }) => name));
  throw new UserError(
    `${pool.name} may also list the daemons of ${names}, which is read-only. Choose the target's own pool.`,
  );
}
