/** What a pool's collector alone tells of who is at home there. */
import type { ClassAd } from "../../classad/ad";
import { quoteString } from "../../classad/printer";
import type { Pool } from "../pool";
import { isOneOf, SCHEDD_TYPE } from "../sources/ad-types";
import type { AdSource } from "../sources/source";
import { isLoopback, sameCollector, spellingsOf } from "./addresses";
import { glance, isForwarded, neighboursOf, readerOf } from "./neighbours";

const KEPT_MS = 60_000;
const SELECTION = {
  constraint: isOneOf(["Collector", SCHEDD_TYPE]),
  attributes: ["MyType", "Name", "Machine", "MyAddress", "CollectorHost"],
};

interface Listed {
  /** The collectors that it is configured with. */
  readonly home: string | undefined;
  readonly atHome: boolean;
}

export interface Roster {
  /** Every known way to write the pool's collectors, as one list. */
  readonly collectors: string;
  readonly schedds: ReadonlyMap<string, Listed>;
}

const latest = new WeakMap<
  Pool,
  { readonly roster: Roster; readonly at: number; readonly sought: readonly string[] }
>();

/** It seldom changes, so it is read again only after a while, or for a schedd that is new. */
export async function rosterOf(pool: Pool, sought: readonly string[], signal?: AbortSignal): Promise<Roster> {
  const known = latest.get(pool);
  const isNew = (name: string) => !known?.roster.schedds.has(name) && !known?.sought.includes(name);
  if (known && Date.now() - known.at < KEPT_MS && !sought.some(isNew)) return known.roster;
  const roster = await read(pool, signal);
  latest.set(pool, { roster, at: Date.now(), sought });
  return roster;
}

/** Of a pool that may be cut off. Only the first is waited for: later, the last one serves while the next is read. */
export async function glanceAtRoster(pool: Pool, signal?: AbortSignal): Promise<Roster | undefined> {
  const next = glance(pool, "collector", (soon) => rosterOf(pool, [], soon), signal);
  const known = latest.get(pool)?.roster;
  if (known) next.catch(() => undefined);
  return known ?? next;
}

/** Whether a collector that `asker`'s ads name is among these of `other`. */
export function means(asker: Pool, collector: string | undefined, other: Pool, its: string | undefined): boolean {
  return sameCollector(collector, its) && (asker.settings.ssh === other.settings.ssh || !isLoopback(collector));
}

async function read(pool: Pool, signal?: AbortSignal): Promise<Roster> {
  const { collector, meta, via } = pool.settings;
  const { source } = readerOf(pool);
  const ads = await source.daemons(SELECTION, signal);
  const ofType = (type: string) => ads.filter((ad) => ad.string("MyType") === type);
  const spellings = (via === undefined ? ofType("Collector") : []).flatMap((ad) =>
    spellingsOf(ad.string("Machine"), ad.string("MyAddress")),
  );
  const collectors = [collector, ...spellings].join(" ");
  const schedds = ofType(SCHEDD_TYPE);
  const strangers = meta ? [] : schedds.filter((ad) => !sameCollector(homeOf(ad), collectors));
  const { visitors, tags } =
    via === undefined ? await findVisitors(pool, source, strangers, signal) : { visitors: strangers, tags: [] };
  // A pool that is read through a meta collector picks its ads by its `collector` alone, so it must claim no more.
  const residents = isForwarded(pool) ? [] : schedds.filter((ad) => !visitors.includes(ad));
  return {
    collectors: [collectors, ...residents.map(homeOf), ...tags].join(" "),
    schedds: new Map(schedds.map((ad) => [nameOf(ad), { home: homeOf(ad), atHome: !visitors.includes(ad) }])),
  };
}

/**
 * An alias cannot be told from another pool's name, so a schedd is taken for a visitor only if it behaves as one: its
 * master does not report here, and neither do its users as they do at home, with no SubmitterTag.
 * A tag is this collector's name as the visitor writes it.
 */
async function findVisitors(pool: Pool, source: AdSource, strangers: readonly ClassAd[], signal?: AbortSignal) {
  const doubtful = strangers.filter((ad) => homeOf(ad) !== undefined);
  if (doubtful.length === 0) return { visitors: [], tags: [] };
  const among = (attribute: string, values: string[]) =>
    `member(${attribute}, {${values.map((value) => quoteString(value)).join(", ")}})`;
  const masters = await source.daemons(
    {
      constraint: `MyType == "DaemonMaster" && ${among("Machine", doubtful.map(hostOf))}`,
      attributes: ["MyType", "Machine"],
    },
    signal,
  );
  const users = await source.users(
    { constraint: among("ScheddName", doubtful.map(nameOf)), attributes: ["ScheddName", "SubmitterTag"] },
    signal,
  );
  // Two pools can share a host.
  const isAnothers = (ad: ClassAd) =>
    neighboursOf(pool).some((other) => means(pool, homeOf(ad), other, other.settings.collector));
  const hasMaster = (ad: ClassAd) =>
    masters.some((master) => master.string("MyType") === "DaemonMaster" && hostOf(master) === hostOf(ad));
  const hasUser = (ad: ClassAd) =>
    users.some((user) => user.string("ScheddName") === nameOf(ad) && !user.string("SubmitterTag"));
  return {
    visitors: doubtful.filter((ad) => !hasUser(ad) && (!hasMaster(ad) || isAnothers(ad))),
    tags: [...new Set(users.flatMap((user) => user.string("SubmitterTag") ?? []))],
  };
}

const nameOf = (ad: ClassAd) => ad.string("Name") ?? "";
const hostOf = (ad: ClassAd) => ad.string("Machine") ?? "";
const homeOf = (ad: ClassAd) => ad.string("CollectorHost");
