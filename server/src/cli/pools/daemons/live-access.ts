import type { Access } from "../../../pools/pool";
import { UserError } from "../../../text/errors";
import { choosePool } from "../choose-pool";
import type { PoolOptions } from "../pool-options";

/** For what only daemons can tell. `what` is plural: "logs". */
export function liveAccess(options: PoolOptions, what: string): Access {
  const { name, access } = choosePool(options);
  if (!access) throw new UserError(`Pool ${name} is a snapshot, which holds no ${what}. Choose a live pool.`);
  return access;
}
