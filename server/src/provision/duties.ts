import { loadPools, type Pool } from "../pools/pool";
import { readSettings } from "../pools/settings/file";
import type { Settings } from "../pools/settings/schema";
import type { Logins } from "../tools/ssh/logins";
import type { Duty } from "./duty";
import { stockDuty } from "./interactive/duty";
import { openStocks } from "./interactive/stock";
import { slurmDuty } from "./slurm/duty";
import { openGuests } from "./slurm/guest";
import { fleetDuty } from "./vm/duty";
import { openFleets } from "./vm/fleet";

type Open = (settings: Settings, pools: readonly Pool[], env: NodeJS.ProcessEnv, logins: Logins) => Duty[];

/** One line for each kind. The `kind` in a duty's tag is the key of its list in the settings. */
const KINDS: readonly Open[] = [
  (...given) => openGuests(...given).map(slurmDuty),
  (...given) => openFleets(...given).map(fleetDuty),
  (settings, pools) => openStocks(settings, pools).map(stockDuty),
];

export interface Duties {
  readonly settings: Settings;
  readonly duties: readonly Duty[];
}

/** Contacts nothing. */
export function loadDuties(settingsFile: string, env: NodeJS.ProcessEnv, logins: Logins): Duties {
  const settings = readSettings(settingsFile);
  const pools = loadPools(settingsFile, env, logins);
  return { settings, duties: KINDS.flatMap((open) => open(settings, pools, env, logins)) };
}
