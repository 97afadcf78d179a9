import { META } from "./options";
import type { Member, Plan } from "./plan";

export type Right = "READ" | "WRITE" | "ADVERTISE_STARTD" | "ADVERTISE_SCHEDD" | "ADVERTISE_MASTER";

/** One token. The issuer's lists allow its identity the same rights that the token is limited to. */
export interface Grant {
  /** The pool that signs and accepts it, by name. */
  readonly issuer: string;
  /** Whom it stands for there. */
  readonly user: string;
  /** Of that user. Without it, the issuer's UID_DOMAIN, which makes the user one of its accounts. */
  readonly domain?: string;
  readonly rights: readonly Right[];
  /** Where it is kept. */
  readonly host: string;
  /** Who keeps it there. Without it, the daemons do. */
  readonly holder?: string;
}

const FLOCK: readonly Right[] = ["READ", "ADVERTISE_SCHEDD"];
const FORWARD: readonly Right[] = ["ADVERTISE_STARTD", "ADVERTISE_SCHEDD", "ADVERTISE_MASTER"];
const LOOK: readonly Right[] = ["READ"];
const SUBMIT: readonly Right[] = ["READ", "WRITE"];

/** No host has a name in it, so no account and no wildcard for a site's own domain can match. */
const LINK_DOMAIN = "poolkeeper.invalid";

/** A holder gets one token from each issuer, since HTCondor tries only the first that the issuer signed. */
export function grantsOf(plan: Plan): Grant[] {
  const { home, others, flocked, people } = plan;
  const flock = { user: `flock-${home.name}`, domain: LINK_DOMAIN, rights: FLOCK, host: home.accessPoint };
  return [
    ...flocked.map(({ name }) => ({ ...flock, issuer: name })),
    ...others.flatMap((pool) => people.map((person) => personal(plan, pool, person, home.accessPoint))),
    ...metaGrants(plan),
  ];
}

function metaGrants(plan: Plan): Grant[] {
  const { home, own, others, people, options } = plan;
  const { meta, admin } = options;
  if (meta === undefined) return [];
  const issued = { issuer: META, domain: LINK_DOMAIN };
  return [
    ...own.map(({ name, manager }) => ({ ...issued, user: `forward-${name}`, rights: FORWARD, host: manager })),
    ...people.map((holder) => ({ ...issued, user: `reader-${holder}`, rights: LOOK, host: home.accessPoint, holder })),
    // The meta collector only says where a schedd is. The schedd itself decides who may hold a job.
    ...[home, ...others].map((pool) => personal(plan, pool, admin, meta)),
  ];
}

function personal({ routed, options }: Plan, pool: Member, holder: string, host: string): Grant {
  const kept = { issuer: pool.name, host, holder };
  const usesQueue = routed.includes(pool) || (holder === options.admin && pool.hasQueue);
  if (usesQueue) return { ...kept, user: pool.account ?? holder, rights: SUBMIT };
  return { ...kept, user: `reader-${holder}`, domain: LINK_DOMAIN, rights: LOOK };
}

/** As a configuration file names it. */
const identityOf = ({ user, domain }: Grant) => `${user}@${domain ?? "$(UID_DOMAIN)"}`;

/** Those that have a right, each once. */
export function allowed(grants: readonly Grant[], right: Right): string[] {
  return [...new Set(grants.filter(({ rights }) => rights.includes(right)).map(identityOf))];
}

/** Lines that add those with these rights to the lists that a host has. */
export function allowLines(grants: readonly Grant[], rights: readonly Right[]): string[] {
  return rights.flatMap((right) => {
    const [knob, identities] = [`ALLOW_${right}`, allowed(grants, right).join(", ")];
    if (identities === "") return [];
    // Such a list stands in for ALLOW_DAEMON once it is set, which would shut the pool's own daemons out.
    const existing = right.startsWith("ADVERTISE") ? `$(${knob}:$(ALLOW_DAEMON))` : `$(${knob})`;
    return `${knob} = ${existing}, ${identities}`;
  });
}
