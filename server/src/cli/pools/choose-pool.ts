import { loadPools, type Pool } from "../../pools/pool";
import { findSettingsFile, userSettingsFile } from "../../pools/settings/location";
import { UsageError, UserError } from "../../text/errors";
import type { PoolOptions } from "./pool-options";

export function choosePool({ pool: name, settings }: PoolOptions): Pool {
  const file = settings ?? findSettingsFile([], process.env);
  const pools = loadPools(file, process.env);
  const [first] = pools;
  if (!first) {
    throw new UserError(
      "There is no pool: condor_status was not found, and the settings list none. " +
        `Install HTCondor's tools, or add a pool to ${file ?? userSettingsFile(process.env)}.`,
    );
  }
  if (name === undefined && pools.length === 1) return first;
  const chosen = pools.find((pool) => pool.name === name);
  if (chosen) return chosen;
  const cause = name === undefined ? "There are several pools." : `There is no pool "${name}".`;
  throw new UsageError(`${cause} Give --pool one of: ${pools.map((pool) => pool.name).join(", ")}.`);
}
