import { type WayToJobs, wayToJobs } from "../../../pools/federation/acting";
import { neighboursOf } from "../../../pools/federation/neighbours";
import { chooseSchedd, listSchedds } from "../../../pools/jobs/schedds";
import { type Pool, whyReadOnly } from "../../../pools/pool";
import { UserError } from "../../../text/errors";
import { accessTo } from "../../own-jobs";
import { whyNoForward } from "../forward";
import type { Stock } from "../stock";
import type { Venue } from "./model";

/** The schedd that is named, else the pool's only one. Rejects if it may not be changed. */
export async function openVenue(
  pool: Pool,
  wanted: string | undefined,
  stocks: readonly Stock[],
  signal?: AbortSignal,
): Promise<Venue> {
  const readOnly = whyReadOnly(pool);
  if (readOnly !== undefined) throw new UserError(readOnly);
  const { access, schedds } = await quickWayTo(pool, signal);
  const schedd = chooseSchedd(schedds, wanted);
  if (schedd.refusal !== undefined) throw new UserError(schedd.refusal);
  const tooOld = await whyNoForward({ access, schedd }, signal);
  if (tooOld !== undefined) throw new UserError(`No job can be run now. ${tooOld}`);
  const isHere = (stock: Stock) =>
    stock.pool.name === pool.name && (stock.schedd ?? schedd.name).toLowerCase() === schedd.name.toLowerCase();
  const shared = stocks.filter((stock) => isHere(stock) && stock.settings.users === undefined).map(({ tag }) => tag);
  return { pool, access, schedd, shared };
}

/** With one pool and one schedd, nobody need be asked whose that is. */
async function quickWayTo(pool: Pool, signal?: AbortSignal): Promise<WayToJobs> {
  const access = accessTo(pool);
  const schedds = neighboursOf(pool).length === 0 ? await listSchedds(access, signal) : [];
  return schedds.length === 1 ? { access, schedds } : wayToJobs(pool, access, signal);
}
