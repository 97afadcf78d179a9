import type { Destination, Route } from "../routes/route";
import type { ConnectOptions } from "./options";

/** A pool, with what the answers left out filled in. */
export interface Member {
  readonly name: string;
  readonly yours: boolean;
  readonly nat: "no" | "nodes" | "all";
  readonly manager: string;
  /** Where other pools reach its collector: the manager, or the router that forwards to it. */
  readonly address: string;
  readonly accessPoint: string;
  readonly hasQueue: boolean;
  /** The one account there that everyone's jobs run as. */
  readonly account?: string;
}

/** Which link each pool gets. Files, tokens, notes and settings are all read off this. */
export interface Plan {
  readonly options: ConnectOptions;
  readonly home: Member;
  readonly others: readonly Member[];
  /** Those that the admin runs, home first. */
  readonly own: readonly Member[];
  readonly flocked: readonly Member[];
  /** Those that take jobs by Condor-C, and have a route. */
  readonly routed: readonly Member[];
  /** The admin first. */
  readonly people: readonly string[];
}

export function planOf(options: ConnectOptions): Plan {
  const home = memberOf({ ...options.home, yours: true, hasQueue: true });
  const others = options.pools.map(memberOf);
  // In flocking, the other pool's negotiator calls the access point. In Condor-C, every call goes outwards.
  const flocks = ({ yours }: Member) => yours && options.form === "mixed" && home.nat !== "all";
  return {
    options,
    home,
    others,
    own: [home, ...others.filter(({ yours }) => yours)],
    flocked: others.filter(flocks),
    routed: others.filter((pool) => !flocks(pool)),
    people: [...new Set([options.admin, ...options.users])],
  };
}

function memberOf({ forwardedFrom, accessPoint, ...pool }: ConnectOptions["pools"][number]): Member {
  return { ...pool, address: forwardedFrom ?? pool.manager, accessPoint: accessPoint ?? pool.manager };
}

export function destinationOf({ name, address, accessPoint }: Member): Destination {
  return { name, manager: address, accessPoint };
}

export function routesOf({ routed, options: { maxJobs, maxIdleJobs } }: Plan): Route[] {
  return routed.map((pool) => ({ name: `route-${pool.name}`, to: destinationOf(pool), maxJobs, maxIdleJobs }));
}
