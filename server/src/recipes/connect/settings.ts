import type { LinkSettings } from "../../pools/settings/links";
import type { PoolSettings } from "../../pools/settings/schema";
import { routeLink } from "../routes/route";
import { META } from "./options";
import { type Plan, routesOf } from "./plan";

/** The tokens are on the home access point, so the tools for every pool run there. */
export function poolEntries({ home, others, options }: Plan): PoolSettings[] {
  const ssh = options.home.ssh === undefined ? {} : { ssh: options.home.ssh };
  return [
    ...[home, ...others].map(({ name, address }) => ({ name, collector: address, ...ssh })),
    ...(options.meta === undefined ? [] : [{ name: META, collector: options.meta, meta: true, ...ssh }]),
  ];
}

export function linkEntries(plan: Plan): LinkSettings[] {
  const { home, own, flocked, options } = plan;
  const leaving = { from: home.name, schedd: home.accessPoint };
  const forwarded = options.meta === undefined ? [] : own;
  return [
    ...flocked.map(({ name }): LinkSettings => ({ name: `flock-${name}`, kind: "flock", ...leaving, to: name })),
    ...routesOf(plan)
      .map((route) => routeLink(route, leaving))
      .flatMap((link): LinkSettings[] => [{ ...link, name: `condor-c-${link.to}`, kind: "condor-c" }, link]),
    ...forwarded.map(({ name }): LinkSettings => ({ name: `forward-${name}`, kind: "forward", from: name, to: META })),
  ];
}
