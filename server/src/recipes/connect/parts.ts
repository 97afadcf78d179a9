import { FORWARDED_TYPES } from "../../pools/settings/links";
import { routerConfig } from "../routes/route";
import { allowLines, type Grant } from "./grants";
import { metaConfig } from "./meta-conf";
import { META } from "./options";
import { type Member, type Plan, routesOf } from "./plan";

/** Some lines of a machine's configuration, for one purpose. */
export interface Part {
  readonly machine: string;
  /** Follows "It", as in "It forwards ads". */
  readonly does: string;
  readonly lines: readonly string[];
}

export const nodesOf = ({ name }: Member) => `${name}-nodes`;

export function partsOf(plan: Plan, grants: readonly Grant[]): Part[] {
  const { meta, admin } = plan.options;
  const issuedBy = (name: string) => grants.filter(({ issuer }) => issuer === name);
  return [
    ...sending(plan),
    ...plan.own.flatMap((pool) => [
      ...accepting(pool, issuedBy(pool.name), admin),
      ...throughNat(pool, pool === plan.home),
      ...(meta === undefined ? [] : [forwarding(pool, meta)]),
    ]),
    ...(meta === undefined
      ? []
      : [{ machine: meta, does: "is the meta collector", lines: [metaConfig(meta, admin, issuedBy(META))] }]),
  ];
}

function sending(plan: Plan): Part[] {
  const { home, flocked, routed } = plan;
  const flocking = [
    "# Jobs that find no slot here are offered to these pools, in this order.",
    `FLOCK_TO = $(FLOCK_TO) ${flocked.map(({ address }) => address).join(" ")}`,
  ];
  const machine = home.accessPoint;
  return [
    ...(flocked.length > 0 ? [{ machine, does: "flocks", lines: flocking }] : []),
    ...(routed.length > 0 ? [{ machine, does: "routes jobs", lines: [routerConfig(routesOf(plan))] }] : []),
  ];
}

function accepting({ manager, accessPoint, hasQueue }: Member, grants: readonly Grant[], admin: string): Part[] {
  const collector = [
    "# Who may read the pool, and which schedd may ask it for slots.",
    ...allowLines(grants, ["READ", "ADVERTISE_SCHEDD"]),
  ];
  const queue = [
    `# Who may use the queue from another machine. ${admin} may hold, release and remove anyone's jobs.`,
    ...allowLines(grants, accessPoint === manager ? ["WRITE"] : ["READ", "WRITE"]),
    `QUEUE_SUPER_USERS = $(QUEUE_SUPER_USERS), ${admin}`,
  ];
  return [
    ...(grants.length > 0 ? [{ machine: manager, does: "accepts the new tokens", lines: collector }] : []),
    ...(hasQueue ? [{ machine: accessPoint, does: `lets ${admin} act on all jobs`, lines: queue }] : []),
  ];
}

function throughNat(pool: Member, isHome: boolean): Part[] {
  const { nat, manager, accessPoint, address } = pool;
  // Jobs only leave the home pool, so nothing from outside calls its nodes.
  if (nat === "no" || isHome) return [];
  const inside =
    nat === "all"
      ? ["# Machines with this same name call each other directly.", `PRIVATE_NETWORK_NAME = ${manager}`]
      : [];
  const does = "is reached through the connection broker";
  const lines = [
    "# Nothing outside can call this machine. It keeps a connection to the collector, which tells it to call back (CCB).",
    "CCB_ADDRESS = $(CCB_ADDRESS) $(COLLECTOR_HOST)",
    ...inside,
  ];
  const nodes = { machine: nodesOf(pool), does, lines };
  if (nat === "nodes") return [nodes];
  const forwarded = [
    "# The router forwards its port 9618 to this machine.",
    `TCP_FORWARDING_HOST = ${address}`,
    "# Without this its daemons would call each other through the router, and die where that turns nothing back.",
    "PRIVATE_NETWORK_INTERFACE = $(PRIVATE_NETWORK_INTERFACE:$(IP_ADDRESS))",
    ...inside,
  ];
  return [
    { machine: manager, does: "gives out the router's address", lines: forwarded },
    ...(accessPoint === manager ? [] : [{ machine: accessPoint, does, lines }]),
    nodes,
  ];
}

function forwarding({ manager }: Member, meta: string): Part {
  const lines = [
    "# The collector passes its ads on. Without the last two types, the meta collector would show every queue as empty.",
    `CONDOR_VIEW_HOST = $(CONDOR_VIEW_HOST) ${meta}`,
    `CONDOR_VIEW_CLASSAD_TYPES = $(CONDOR_VIEW_CLASSAD_TYPES) ${FORWARDED_TYPES}`,
  ];
  return { machine: manager, does: "forwards ads", lines };
}
