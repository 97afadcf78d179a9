import type { Pool } from "../pools/pool";
import { UserError } from "../text/errors";
import type { Tag } from "./duty";
import { dutyName } from "./tags";

/** The pool that a field of a duty's settings names, else the only one. */
export function poolOf(tag: Tag, wanted: string | undefined, pools: readonly Pool[], field = "pool"): Pool {
  const [pool, other] = pools.filter(({ name }) => name === (wanted ?? name));
  if (pool && !other) return pool;
  if (pools.length === 0) throw new UserError(`There is no pool for ${dutyName(tag)}. Add one to the settings.`);
  const cause = wanted === undefined ? "There are several pools." : `There is no pool "${wanted}".`;
  const names = pools.map(({ name }) => name).join(", ");
  throw new UserError(`${cause} In the settings, give ${dutyName(tag)} a "${field}" among: ${names}.`);
}
