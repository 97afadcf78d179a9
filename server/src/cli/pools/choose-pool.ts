import { loadPools, type Pool } from "../../pools/pool";
import { findSettingsFile, userSettingsFile } from "../../pools/settings/location";
import { UsageError, UserError } from "../../text/errors";
import type { PoolOptions } from "./pool-options";
import { terminalLogins } from "./reach/prompt";

export function choosePool(options: PoolOptions): Pool {
  const pools = choosePools(options);
  const [only] = pools;
  if (only && pools.length === 1) return only;
  throw new UsageError(`There are several pools. ${advice(pools)}`);
}

/** The pool that is named, else all. */
export function choosePools({ pool: name, settings }: PoolOptions): Pool[] {
  const file = settings ?? findSettingsFile([], process.env);
  const pools = loadPools(file, process.env, terminalLogins(process.env));
  if (pools.length === 0) {
    throw new UserError(
      "There is no pool: condor_status was not found, and the settings list none. " +
        `Install HTCondor's tools, or add a pool to ${file ?? userSettingsFile(process.env)} with "poolkeeper add-pool".`,
    );
  }
  const chosen = pools.filter((pool) => name === undefined || pool.name === name);
  if (chosen.length === 0) throw new UsageError(`There is no pool "${name ?? ""}". ${advice(pools)}`);
  return chosen;
}

const advice = (pools: readonly Pool[]) => `Give --pool one of: ${pools.map((pool) => pool.name).join(", ")}.`;
