import { WANT_POOL } from "../../pools/settings/links";
import type { Member, Plan } from "./plan";

/** Why each link was chosen, what must be reachable for it, and what it gives away. */
export function connectNotes(plan: Plan): string[] {
  const { home, others, routed, options } = plan;
  const ofPool = (pool: Member) => [whyLinked(plan, pool), throughNat(pool), accounts(plan, pool)];
  return [
    `You submit on ${home.accessPoint}, and every job's output returns there. When all steps are done, \`poolkeeper verify --probe\` tries each link.`,
    ...others.map((pool) => ofPool(pool).filter(Boolean).join(" ")),
    ...(routed.length === 0 ? [] : [ROUTING]),
    ...(plan.flocked.length === 0 ? [] : [UNIFORM]),
    aboutMeta(plan),
    `${options.admin} becomes a queue super user in each pool that you run: it may change anyone's jobs, and submit as anyone. No token can reconfigure, drain or stop a machine.`,
    "Each pool must already work, accept IDTOKENS, and have a TRUST_DOMAIN that no other has. Its manager and its access point must share that and the signing key POOL. `condor_config_val TRUST_DOMAIN` shows it. It defaults to UID_DOMAIN, so two pools of one site often have the same.",
    options.tokenDays === undefined
      ? "The tokens last until they are revoked."
      : `The tokens end after ${options.tokenDays} days, and jobs then wait without a word. Make and install them again before that.`,
  ];
}

const ROUTING = `To send an ordinary job by a route, add \`+${WANT_POOL} = "NAME"\` to its submit file. The \`.sub\` files are examples. The recipe \`routes\` sends jobs by their size, owner or time in the queue instead.`;

const UNIFORM =
  "For one identical set-up towards every pool, answer `uniform` as the kind of set-up. Jobs then go only where they are sent, and take longer to start and to return.";

function whyLinked({ home, flocked, options }: Plan, pool: Member): string {
  const heading = `**${pool.name}: ${flocked.includes(pool) ? "flocking" : "Condor-C and a route"}**,`;
  if (flocked.includes(pool)) {
    return `${heading} since you run it. Jobs that find no slot at home overflow to it by themselves, and stay in your queue. They must transfer their files. Its manager and nodes must reach port 9618 of ${home.accessPoint}, which must reach that of ${pool.address}.`;
  }
  const reach = `${home.accessPoint} must reach port 9618 of ${pool.nat === "all" ? pool.address : [...new Set([pool.manager, pool.accessPoint])].join(" and ")}.`;
  if (!pool.yours) {
    return `${heading} since someone else runs it. Your jobs enter its queue like any user's, so nothing is installed there. ${reach}`;
  }
  return options.form === "uniform"
    ? `${heading} since you asked for the same set-up everywhere. ${reach}`
    : `${heading} since your access point is behind NAT. Flocking would have to call it, and Condor-C only calls out. ${reach}`;
}

function throughNat({ nat, name, manager, address, accessPoint }: Member): string {
  if (nat === "no") return "";
  const file = `The folder \`${name}-nodes\` is for each execute node that is neither the manager nor the access point.`;
  if (nat === "nodes") {
    return `Its nodes need no forwarded port: they call out, through the collector's broker (CCB). ${manager} must advertise its public address, so set NETWORK_INTERFACE there if it has two. ${file}`;
  }
  const hidden = accessPoint === manager ? "Its nodes need" : "Its nodes and its access point need";
  return `**One port must be forwarded**, since nothing can broker for the broker: TCP 9618 of ${address} to that of ${manager}. ${hidden} none, and call out instead (CCB). ${file}`;
}

function accounts({ routed, people }: Plan, pool: Member): string {
  if (!routed.includes(pool)) return "";
  if (pool.account === undefined) return `It needs an account for each of: ${people.join(", ")}.`;
  return people.length > 1 ? `All your users are ${pool.account} there, so each can change the others' jobs.` : "";
}

function aboutMeta({ home, others, options: { meta, admin } }: Plan): string {
  if (meta === undefined)
    return "There is no meta collector. Poolkeeper asks each pool, which needs only the right to read.";
  return [
    `**${meta}: a meta collector.** The pools that you run forward their ads to it, those of schedds and masters too. From there, ${admin} can list, hold, release and remove jobs. It matches none.`,
    "Use a host that is in no pool, and guard it like a manager: the ads carry the secrets that claim slots.",
    ...(others.some(({ yours }) => !yours) ? ["Other people's pools forward nothing, so Poolkeeper asks those."] : []),
    ...(home.nat === "all"
      ? [
          `Unless it is behind the same NAT as ${home.accessPoint}, it lists that queue's totals but cannot reach its jobs.`,
        ]
      : []),
  ].join(" ");
}
