import type { ClassAd } from "../../classad/ad";
import type { Selection } from "../../tools/arguments";
import { JOB_TOTALS } from "../model/daemon";
import type { Pool } from "../pool";
import { SCHEDD_TYPE } from "../sources/ad-types";
import type { AdSource } from "../sources/source";
import { groupByHome, sameCollector } from "./addresses";
import { belongsTo, type Listing, scheddsOf } from "./belongs-to";
import { countVisitors, countWithoutCopies, mayHoldCopies, withTotals } from "./job-totals";
import { withMarks, withoutMarks } from "./marks";
import { isForwarded, readerOf } from "./neighbours";
import { visitorsAmong, withoutCopies } from "./own-jobs";
import { WHEREABOUTS_ATTRIBUTES } from "./whereabouts";

const SLOT_HOME = "COLLECTOR_HOST_STRING";

/**
 * A pool's share of the one view: beside the others of the settings, each slot and job is in one of them.
 * `pool.source` has all that the collector lists, as matching and the controllers need it.
 */
export class OwnSource implements AdSource {
  private listings: readonly Listing[] | undefined;

  /** With `alone`, no other pool is shown beside it, so it keeps what it holds or runs of theirs. */
  constructor(
    private readonly pool: Pool,
    private readonly alone = false,
  ) {}

  async slots(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]> {
    // A startd reports only to its own collectors.
    if (!isForwarded(this.pool)) return this.all.slots(selection, signal);
    const ads = await this.all.slots(including(selection, [SLOT_HOME]), signal);
    return this.ownAmong(ads, (ad) => ad.string(SLOT_HOME), signal);
  }

  /** A schedd that flocks here is among them, marked, and counts only the jobs that this pool shows of it. */
  async daemons(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]> {
    if (!this.isAmongOthers) return this.all.daemons(selection, signal);
    const listed = await this.all.daemons(including(selection, ["MyType", "Name", "Machine", "CollectorHost"]), signal);
    const ads = isForwarded(this.pool) ? await this.ownDaemons(listed, signal) : listed;
    const isCounted = (ad: ClassAd) => ad.string("MyType") === SCHEDD_TYPE && ad.lookup(JOB_TOTALS[0][1]);
    const names = ads.filter(isCounted).flatMap((ad) => ad.string("Name") ?? []);
    const listings = await scheddsOf(this.pool, names, signal);
    return Promise.all(
      ads.map(async (ad) => {
        const listing = isCounted(ad) && listings.find(({ name }) => name === ad.string("Name"));
        return listing ? this.recount(ad, listing, signal) : ad;
      }),
    );
  }

  /** Also those whose queues another pool shows. */
  async schedds(signal?: AbortSignal): Promise<readonly Listing[]> {
    const { pool } = this;
    const names = await this.all.scheddNames(signal);
    return (this.listings = this.isAmongOthers
      ? await scheddsOf(pool, names, signal)
      : names.map((name) => ({ name, home: undefined, pool: pool.name, shownBy: pool })));
  }

  shows({ shownBy = this.pool }: Listing): boolean {
    return this.alone || shownBy === this.pool;
  }

  async scheddNames(signal?: AbortSignal): Promise<readonly string[]> {
    return (await this.schedds(signal)).filter((listing) => this.shows(listing)).map(({ name }) => name);
  }

  async jobs(schedd: string, selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]> {
    if (!this.isAmongOthers) return this.all.jobs(schedd, selection, signal);
    const queue = { pool: this.pool, schedd };
    const wanted = including(selection, ["ClusterId", "ProcId", "RemoteHost", ...WHEREABOUTS_ATTRIBUTES]);
    const listing = await this.listingOf(schedd, signal);
    const read = async (some: Selection) => (await this.all.jobs(schedd, some, signal)).map(withoutMarks);
    if (listing && this.isVisitor(listing)) {
      const ads = await read(narrowed(wanted, "RemotePool =!= undefined"));
      return visitorsAmong(queue, ads, listing.pool, signal);
    }
    const ads = await withoutCopies(queue, await read(wanted), this.alone, signal);
    return this.pool.settings.meta ? ads.map((ad) => withMarks(ad, { pool: listing?.pool })) : ads;
  }

  /** A visitor's history is its own pool's. */
  async history(schedd: string, selection: Selection, limit: number, signal?: AbortSignal) {
    const listing = this.isAmongOthers ? await this.listingOf(schedd, signal) : undefined;
    return listing && this.isVisitor(listing) ? [] : this.all.history(schedd, selection, limit, signal);
  }

  /** From the pool itself, since a negotiator's accounts are not forwarded. */
  users(selection: Selection, signal?: AbortSignal): Promise<readonly ClassAd[]> {
    return this.pool.source.users(selection, signal);
  }

  isVisitor({ shownBy }: Listing): boolean {
    return shownBy !== this.pool && !this.pool.settings.meta;
  }

  private get all(): AdSource {
    return readerOf(this.pool).source;
  }

  /** A snapshot is of another time, and is shown as it was recorded. */
  private get isAmongOthers(): boolean {
    return this.pool.access !== undefined && this.pool.neighbourhood !== undefined;
  }

  private async listingOf(schedd: string, signal?: AbortSignal): Promise<Listing | undefined> {
    return (this.listings ?? (await this.schedds(signal))).find(({ name }) => name === schedd);
  }

  private async recount(ad: ClassAd, listing: Listing, signal?: AbortSignal): Promise<ClassAd> {
    const queue = { pool: this.pool, schedd: listing.name };
    if (!this.isVisitor(listing)) return mayHoldCopies(this.pool) ? countWithoutCopies(queue, ad, signal) : ad;
    const counted = this.shows(listing) ? await countVisitors(queue, ad, signal) : withTotals(ad, () => 0);
    return withMarks(counted, { visitingFrom: listing.pool });
  }

  /** Of forwarded ads. What no pool of the settings claims stays with the meta collector, so that nothing is lost. */
  private async ownAmong(ads: readonly ClassAd[], homeOf: (ad: ClassAd) => string | undefined, signal?: AbortSignal) {
    const { pool } = this;
    const { meta, collector } = pool.settings;
    const homes = [...new Set(ads.map(homeOf))];
    const names = new Map<string | undefined, string>();
    for (const [name, spellings] of groupByHome(homes, (home) => home)) {
      for (const home of spellings) {
        const owner = meta ? await belongsTo(pool, home, signal) : undefined;
        if (meta ? this.alone || !owner : sameCollector(home, collector)) names.set(home, owner?.name ?? name);
      }
    }
    const own = ads.filter((ad) => names.has(homeOf(ad)));
    return meta ? own.map((ad) => withMarks(ad, { pool: names.get(homeOf(ad)) })) : own;
  }

  /** A master or a negotiator does not name its collector, so it goes with what else is on its host. */
  private async ownDaemons(ads: readonly ClassAd[], signal?: AbortSignal): Promise<readonly ClassAd[]> {
    const selection = { constraint: "DynamicSlot =!= true", attributes: ["Machine", SLOT_HOME] };
    const slots = ads.some((ad) => !ad.lookup("CollectorHost")) ? await this.all.slots(selection, signal) : [];
    const named = (ad: ClassAd) => ad.string("CollectorHost") ?? ad.string(SLOT_HOME);
    const byHost = new Map([...slots, ...ads].filter(named).map((ad) => [ad.string("Machine"), named(ad)]));
    const homeOf = (ad: ClassAd) =>
      ad.string("MyType") === "Collector"
        ? undefined
        : (named(ad) ?? byHost.get(ad.string("Machine")) ?? ad.string("Machine"));
    return this.ownAmong(ads, homeOf, signal);
  }
}

function including(selection: Selection, more: readonly string[]): Selection {
  const { attributes } = selection;
  return attributes ? { ...selection, attributes: [...new Set([...attributes, ...more])] } : selection;
}

function narrowed(selection: Selection, constraint: string): Selection {
  return { ...selection, constraint: `${constraint} && (${selection.constraint ?? "true"})` };
}
