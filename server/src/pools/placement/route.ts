/** The ways by which a job can reach a pool. */
import { UserError } from "../../text/errors";
import { ping } from "../../tools/condor-ping";
import { rosterOf } from "../federation/roster";
import { chooseSchedd } from "../jobs/schedds";
import { checkLinks } from "../links/check-links";
import type { Link } from "../links/link";
import type { Pool } from "../pool";
import type { Entry } from "./entry";

export const ROUTE_KINDS = ["schedd", "condor-c", "flock"] as const;
export type RouteKind = (typeof ROUTE_KINDS)[number];

export interface Route {
  readonly kind: RouteKind;
  /** Where the job is submitted. */
  readonly entry: Entry;
  /** Who the job's user is in the pool where it runs. */
  readonly identity: string | undefined;
  /** Of Condor-C: the schedd that takes the job over. */
  readonly remote?: { readonly schedd: string; readonly collector: string };
}

/** A route that the settings suggest. `open` checks it, and throws why it cannot be taken. */
export interface Way {
  readonly kind: RouteKind;
  readonly title: string;
  readonly open: () => Promise<Route>;
}

type EntryOf = (pool: Pool, schedd?: string) => Promise<Entry>;

export function waysTo(pool: Pool, links: readonly Link[], entryOf: EntryOf, signal: AbortSignal): Way[] {
  const linked = links.flatMap((link): Way[] => {
    if (link.to !== pool || link.kind === "forward") return [];
    const entry = () => entryOf(link.from, link.schedd);
    if (link.kind === "flock") {
      const open = async () => byFlocking(link, await entry(), signal);
      return [{ kind: "flock", title: `Flocking from ${link.from.name}`, open }];
    }
    // The job router's routes are Condor-C too, with the same token.
    const open = async () => throughCondorC(link, await entry(), signal);
    return [{ kind: "condor-c", title: `Condor-C from ${link.from.name}`, open }];
  });
  return [
    { kind: "schedd", title: "Its own schedd", open: async () => direct("schedd", await entryOf(pool)) },
    ...linked,
  ];
}

/** A job that cannot flock stays idle and says nothing. What only could not be seen does not close the way. */
async function byFlocking(link: Link, entry: Entry, signal: AbortSignal): Promise<Route> {
  const [report] = await checkLinks([{ ...link, schedd: entry.schedd }], [], signal);
  const failure = report?.checks.find(({ result }) => result === "failed");
  if (failure) throw new UserError([failure.message, failure.cure].filter(Boolean).join(" "));
  return direct("flock", entry);
}

function direct(kind: RouteKind, entry: Entry): Route {
  return { kind, entry, identity: entry.identity };
}

/** Without a token for the other pool a Condor-C job is never held: it stays idle for ever. So this tries the token. */
async function throughCondorC({ to, remoteSchedd }: Link, entry: Entry, signal: AbortSignal): Promise<Route> {
  if (entry.spooled) {
    throw new UserError(
      `It uses your token on the host of ${entry.schedd}, which cannot be checked from here. Run Poolkeeper there, or give pool ${entry.pool.name} an "ssh" to that host.`,
    );
  }
  const { schedds } = await rosterOf(to, [], signal);
  const own = [...schedds].flatMap(([name, { atHome }]) => (atHome ? { name, host: name } : []));
  if (own.length > 1 && remoteSchedd === undefined) {
    throw new UserError(`Pool ${to.name} has several schedds. Give the link a "remoteSchedd" in the settings.`);
  }
  const { name } = chooseSchedd(own, remoteSchedd);
  const collector = to.settings.collector ?? schedds.get(name)?.home?.split(/[\s,]/)[0];
  if (collector === undefined) throw new UserError(`Give pool ${to.name} a "collector" in the settings.`);
  const cure = `The job would stay idle for ever. Ask the admin of pool ${to.name} for a token with READ and WRITE, and put it in ~/.condor/tokens.d on the host of ${entry.schedd}.`;
  const { verdict, identity } = await entry.access.runner
    .run(ping(collector, { type: "schedd", name }, "WRITE"), signal)
    .catch((error: unknown) => {
      if (!(error instanceof UserError) || signal.aborted) throw error;
      // A collector that wants a token to be read hides its schedds from those who have none.
      throw new UserError(`The schedd ${name} is out of reach, or you have no token for it. ${cure} ${error.message}`);
    });
  if (verdict === "allowed") return { kind: "condor-c", entry, identity, remote: { schedd: name, collector } };
  const cause = verdict === "denied" ? `${identity ?? "You"} may not submit to` : "You have no token for the schedd";
  throw new UserError(`${cause} ${name}. ${cure}`);
}

/** Lower is better: first the routes whose output comes back by itself, and last flocking, which cannot be aimed. */
export function costOf({ kind, entry }: Route): number {
  const fetches = Number(entry.spooled) + Number(entry.access.ssh !== undefined);
  return { schedd: 0, "condor-c": 1, flock: 6 }[kind] + 2 * fetches;
}

export function needsFetching({ spooled, access }: Entry): boolean {
  return spooled || access.ssh !== undefined;
}

export function describeRoute({ kind, entry, remote }: Route): string {
  const how = [entry.access.ssh === undefined ? "" : ", over ssh", entry.spooled ? ", by spooling" : ""].join("");
  if (kind === "schedd") return `its schedd ${entry.schedd}${how}`;
  return `${remote ? `Condor-C to ${remote.schedd}` : "flocking"} from ${entry.schedd}${how}`;
}
