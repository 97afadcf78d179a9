import { type Command, Option } from "commander";
import { loadLinks } from "../../../pools/links/link";
import { ROUTE_KINDS, type RouteKind } from "../../../pools/placement/route";
import type { Scope } from "../../../pools/placement/survey";
import { findSettingsFile } from "../../../pools/settings/location";
import { choosePool, choosePools } from "../choose-pool";
import type { PoolOptions } from "../pool-options";

export interface PlacementOptions extends PoolOptions {
  readonly schedd?: string;
  readonly folder?: string;
  readonly route?: RouteKind;
}

export function withRouteOption(command: Command): Command {
  return command.addOption(new Option("--route <kind>", "consider only this way to a pool").choices(ROUTE_KINDS));
}

/** With `--pool`, only that one is ranked, though a link to it may start at any. */
export function scopeOf(options: PlacementOptions): Scope {
  const all = choosePools({ ...options, pool: undefined });
  const links = loadLinks(options.settings ?? findSettingsFile([], process.env), all);
  const only = options.pool === undefined ? undefined : choosePool(options).name;
  const pools = all.filter(({ name }) => name === (only ?? name));
  return { pools, links, env: process.env, route: options.route, schedd: options.schedd };
}
