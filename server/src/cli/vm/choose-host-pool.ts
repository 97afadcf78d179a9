import type { Pool } from "../../pools/pool";
import { readSettings } from "../../pools/settings/file";
import { findSettingsFile } from "../../pools/settings/location";
import { choosePool, choosePools } from "../pools/choose-pool";
import type { PoolOptions } from "../pools/pool-options";

/** The pool that is named, else the only one that is no fleet's VM pool. Guests host no VMs. */
export function chooseHostPool(options: PoolOptions): Pool {
  const file = options.settings ?? findSettingsFile([], process.env);
  const { vms = [] } = file === undefined ? {} : readSettings(file);
  const [only, other] = choosePools(options).filter(({ name }) => !vms.some(({ vmPool }) => vmPool === name));
  return only && !other ? only : choosePool(options);
}
