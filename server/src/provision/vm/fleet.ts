import { openPool, type Pool } from "../../pools/pool";
import type { Settings } from "../../pools/settings/schema";
import type { FleetSettings } from "../../pools/settings/vm";
import type { Runner } from "../../tools/runner";
import type { Logins } from "../../tools/ssh/logins";
import type { Tag } from "../duty";
import { accessTo } from "../own-jobs";
import { poolOf } from "../pool-of";

/** One entry of `vms` in the settings, with the ways to both pools. */
export interface Fleet {
  readonly settings: FleetSettings;
  readonly controller?: Settings["controller"];
  readonly tag: Tag;
  /** Where the VM jobs run. */
  readonly pool: Pool;
  /** As the settings name it. */
  readonly schedd: string | undefined;
  /** Where the guests' slots appear. */
  readonly vmPool: Pool;
  /** For minting tokens. It is read-only if the VM pool is. */
  readonly manager: Runner;
}

/** Contacts nothing. */
export function openFleets(
  { vms = [], controller }: Pick<Settings, "vms" | "controller">,
  pools: readonly Pool[],
  env: NodeJS.ProcessEnv,
  logins: Logins,
): Fleet[] {
  return vms.map((settings) => {
    const { name, account, schedd, manager: ssh } = settings;
    const tag = { kind: "vms", name, account };
    const vmPool = poolOf(tag, settings.vmPool, pools, "vmPool");
    const others = pools.filter((each) => each !== vmPool);
    const pool = poolOf(tag, settings.pool, others);
    const host = ssh === undefined || !vmPool.access ? vmPool : openPool({ ...vmPool.settings, ssh }, env, logins);
    return { settings, controller, tag, pool, schedd, vmPool, manager: accessTo(host).runner };
  });
}
