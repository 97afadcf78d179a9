/** All the reading that a ranking takes. The pools are read side by side, and none can fail another. */
import { UserError } from "../../text/errors";
import type { Link } from "../links/link";
import { type Pool, whyReadOnly } from "../pool";
import { likelySubmitter } from "../what-if/submitter";
import { onArrival, requireFitToTravel } from "./arrival";
import { type Entry, findEntry } from "./entry";
import { packingList } from "./luggage";
import type { Prospect } from "./rank";
import { readAds } from "./read-ads";
import { costOf, type Route, type RouteKind, type Way, waysTo } from "./route";
import { Stragglers } from "./stragglers";
import type { Work } from "./work";

export interface Scope {
  /** Those to rank. */
  readonly pools: readonly Pool[];
  readonly links: readonly Link[];
  readonly env: NodeJS.ProcessEnv;
  /** The user's choices. */
  readonly route?: RouteKind;
  readonly schedd?: string;
}

export async function surveyPools(work: Work, scope: Scope, signal: AbortSignal): Promise<Prospect[]> {
  const pools = scope.pools.filter(({ settings }) => !settings.meta);
  if (pools.length === 0)
    throw new UserError("A meta collector only holds other pools' ads. Name a pool that runs jobs.");
  const stragglers = new Stragglers(signal);
  const own = work.batches()[0]?.ad.string("GlobalJobId");

  const entries = new Map<string, Promise<Entry>>();
  function entryOf(pool: Pool, schedd = scope.schedd): Promise<Entry> {
    const key = JSON.stringify([pool.name, schedd]);
    const entry = entries.get(key) ?? stragglers.reach(pool).then(() => findEntry(pool, schedd, signal));
    entries.set(key, entry);
    return entry;
  }

  async function survey(pool: Pool): Promise<Prospect> {
    const unread = (why: string) => ({
      pool: pool.name,
      batches: [],
      gaps: [`It could not be read. ${why}`],
      obstacles: [],
    });
    const reached = await attempt(() => stragglers.reach(pool), signal);
    if (typeof reached === "string") return unread(reached);
    const ways = waysTo(pool, scope.links, entryOf, signal).filter(({ kind }) => kind === (scope.route ?? kind));
    const [read, { route, obstacles }] = await Promise.all([
      attempt(() => readAds(pool, own, signal), signal),
      chooseRoute(work, pool, ways, signal),
    ]);
    if (typeof read === "string") return unread(read);
    const usual = likelySubmitter({ slots: read.ads.slots, queues: [] }, scope.env);
    // A queued job is already in its own pool, and flocks from there as it is.
    const staysPut = work.home === pool.name || (route?.kind === "flock" && work.home === route.entry.pool.name);
    const batches = work
      .readBy(route?.entry.release)
      .batches({ ...usual, ...route?.entry.platform })
      .map(({ ad, count }) => ({ ad: staysPut ? ad : onArrival(ad, route), count }));
    return { pool: pool.name, batches, ...read, route, obstacles };
  }

  return Promise.all(pools.map(survey)).finally(() => stragglers.end());
}

async function chooseRoute(work: Work, pool: Pool, ways: readonly Way[], signal: AbortSignal) {
  if (!pool.access) return { route: undefined, obstacles: ["It is a snapshot, which takes no jobs."] };
  // A job that comes by a link changes the pool as much as one that is submitted there.
  const refusal = whyReadOnly(pool);
  if (refusal !== undefined) return { route: undefined, obstacles: [refusal] };

  async function open(way: Way): Promise<Route> {
    const route = await way.open();
    const there = work.readBy(route.entry.release);
    requireFitToTravel(there, route);
    if (there.file && route.entry.access.ssh !== undefined) packingList(there.file);
    return route;
  }
  const tryAll = (some: readonly Way[]) =>
    Promise.all(some.map(async (way) => ({ way, result: await attempt(() => open(way), signal) })));
  const tried = await tryAll(ways.filter(({ kind }) => kind !== "flock"));
  // Flocking is the last resort, and the dearest to check.
  if (tried.every(({ result }) => typeof result === "string")) {
    tried.push(...(await tryAll(ways.filter(({ kind }) => kind === "flock"))));
  }
  const routes = tried.flatMap(({ result }) => (typeof result === "string" ? [] : [result]));
  const closed = tried.flatMap(({ way, result }) =>
    typeof result === "string" ? `${way.title} cannot be used. ${result}` : [],
  );
  const unlinked = ways.every(({ kind }) => kind === "schedd")
    ? [ways.length > 0 ? "No link in the settings leads to it." : "No link of that kind leads to it."]
    : [];
  return { route: routes.sort((a, b) => costOf(a) - costOf(b))[0], obstacles: [...new Set(closed), ...unlinked] };
}

/** The result, or why there is none. */
async function attempt<Result>(work: () => Promise<Result>, signal: AbortSignal): Promise<Result | string> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError) || signal.aborted) throw error;
    return error.message;
  }
}
