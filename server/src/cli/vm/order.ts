/** From the options of `vm submit` to an order. */
import path from "node:path";
import { implicitPools, openPool, type Pool } from "../../pools/pool";
import type { Settings } from "../../pools/settings/schema";
import { type Vm, vmSchema } from "../../pools/settings/vm";
import type { Fleet } from "../../provision/vm/fleet";
import type { Order } from "../../provision/vm/submit/order";
import { UsageError } from "../../text/errors";
import type { EntryOptions } from "../choose-entry";
import type { ChangeOptions } from "../pools/change";
import { terminalLogins } from "../pools/reach/prompt";
import { loadSettings, type ReleaseOptions } from "../release-option";
import { chooseFleet } from "./choose-fleet";
import { chooseHostPool } from "./choose-host-pool";

export interface SubmitOptions extends EntryOptions, ChangeOptions, ReleaseOptions, Partial<Omit<Vm, "memoryMiB">> {
  readonly memory?: number;
  readonly count: number;
  readonly fleet: boolean;
  readonly schedd?: string;
  readonly print?: boolean;
}

export async function orderOf(options: SubmitOptions): Promise<Order> {
  const { count, schedd, condorVersion } = options;
  const settings = await loadSettings(options);
  const hasFleet = options.name !== undefined || (options.fleet && (settings?.vms ?? []).length > 0);
  const fleet = hasFleet ? checkedFleet(options) : undefined;
  const to = fleet ?? { pool: plainPool(options, settings), schedd };
  return { vm: vmOf(options, to.pool, fleet?.settings), count, to, release: condorVersion };
}

function checkedFleet(options: SubmitOptions): Fleet {
  const fleet = chooseFleet(options);
  const { pool, settings } = fleet;
  const cure = "or add --no-fleet for plain VM jobs";
  if ((options.pool ?? pool.name) !== pool.name) {
    throw new UsageError(`The VM jobs of fleet ${settings.name} run in pool ${pool.name}. Leave out --pool, ${cure}.`);
  }
  if (options.schedd !== undefined)
    throw new UsageError(`A fleet's schedd is in its settings. Leave out --schedd, ${cure}.`);
  return fleet;
}

/** A file can be printed on a machine that has no HTCondor. */
function plainPool(options: SubmitOptions, settings: Settings | undefined): Pool {
  const { env } = process;
  const hasNone = (settings?.pools ?? []).length + implicitPools(env).length === 0;
  if (!options.print || !hasNone || options.pool !== undefined) return chooseHostPool(options);
  if (options.condorVersion === undefined) throw new UsageError("There is no pool, so give --condor-version too.");
  return openPool({ name: "local" }, env, terminalLogins(env));
}

function vmOf(options: SubmitOptions, pool: Pool, defaults: Partial<Vm> = {}): Vm {
  const { image, memory } = options;
  if ((image ?? defaults.image) === undefined) {
    throw new UsageError('Give --image, the path of a bootable disk. "poolkeeper vm build-image" makes one.');
  }
  const isHere = pool.access?.ssh === undefined;
  const given = { ...options, memoryMiB: memory, image: image && isHere ? path.resolve(image) : image };
  const fields = vmSchema.keyof().options.map((field) => [field, given[field] ?? defaults[field]]);
  const { data, error } = vmSchema.safeParse(Object.fromEntries(fields));
  if (data) return data;
  const flagOf = (field: unknown) => `--${String(field).replace(/MiB$/, "")}`;
  throw new UsageError(error.issues.map(({ path: [field], message }) => `${flagOf(field)}: ${message}.`).join("\n"));
}
