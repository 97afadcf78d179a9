import { openPool, type Pool } from "../../pools/pool";
import type { Settings } from "../../pools/settings/schema";
import type { SlurmSettings } from "../../pools/settings/slurm";
import { slurmConfOf } from "../../recipes/slurm/layout";
import type { ToolCall } from "../../tools/call";
import type { Runner } from "../../tools/runner";
import type { Logins } from "../../tools/ssh/logins";
import type { Tag } from "../duty";
import { accessTo } from "../own-jobs";
import { poolOf } from "../pool-of";

/** One entry of `slurm` in the settings, with the ways to both systems. */
export interface Guest {
  readonly settings: SlurmSettings;
  readonly controller?: Settings["controller"];
  readonly tag: Tag;
  readonly pool: Pool;
  /** As the settings name it. */
  readonly schedd: string | undefined;
  /** For Slurm's tools. It is read-only if the pool is. */
  readonly runner: Runner;
}

/** Contacts nothing. */
export function openGuests(
  { slurm = [], vms = [], controller }: Pick<Settings, "slurm" | "vms" | "controller">,
  pools: readonly Pool[],
  env: NodeJS.ProcessEnv,
  logins: Logins,
): Guest[] {
  // So that adding a fleet does not make an entry that names no pool ambiguous.
  const ordinary = pools.filter(({ name }) => !vms.some(({ vmPool }) => vmPool === name));
  return slurm.map((settings) => {
    const { name, account, schedd, ssh } = settings;
    const tag = { kind: "slurm", name, account };
    const pool = poolOf(tag, settings.pool, settings.pool === undefined ? ordinary : pools);
    const host = ssh === undefined || !pool.access ? pool : openPool({ ...pool.settings, ssh }, env, logins);
    return { settings, controller, tag, pool, schedd, runner: accessTo(host).runner };
  });
}

/** Runs one of Slurm's queries, where the guest's Slurm is. */
export function askSlurm<Result>(
  { runner, settings }: Guest,
  call: ToolCall<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const conf = slurmConfOf(settings);
  return runner.run(
    conf === undefined ? call : { ...call, variables: { ...call.variables, SLURM_CONF: conf } },
    signal,
  );
}
