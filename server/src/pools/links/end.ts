import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { knobsOf } from "../../tools/condor-config-val";
import { toolHost } from "../../tools/condor-own-host";
import { scheddJobs } from "../../tools/condor-q";
import { collectorAds } from "../../tools/condor-status";
import { rosterOf } from "../federation/roster";
import { UNIVERSE } from "../model/universe";
import type { Access, Pool } from "../pool";
import { DAEMON_AD_TYPES, isOneOf, SCHEDD_TYPE } from "../sources/ad-types";
import { Listing, LISTED_ATTRIBUTES, ROUTER_TYPE } from "./listing";

const GRID_ATTRIBUTES = [
  ...["Owner", "JobStatus", "HoldReason", "HoldReasonCode"],
  ...["GridResource", "GridResourceUnavailableTime", "RouteName"],
];
const LISTED = `${isOneOf([...DAEMON_AD_TYPES, ROUTER_TYPE])} || MyType == "Machine"`;

/** A pool as one end of links, for one round of checks. However many links it has, each question is put once. */
export class End {
  readonly name: string;
  readonly access: Access;
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(
    readonly pool: Pool,
    readonly signal?: AbortSignal,
  ) {
    if (!pool.access) throw new UserError(`Pool ${pool.name} is a snapshot. Links are checked between live pools.`);
    this.name = pool.name;
    this.access = pool.access;
  }

  listing(): Promise<Listing> {
    return this.once("listing", () => this.newListing());
  }

  /** From the collector itself, with other pools' ads, which are the evidence here. */
  async newListing(): Promise<Listing> {
    const { runner, collector } = this.access;
    const query = collectorAds(collector, "any", { constraint: LISTED, attributes: LISTED_ATTRIBUTES });
    // The roster of a pool that is read through a meta collector would make its links depend on that.
    const roster = this.pool.settings.via === undefined ? rosterOf(this.pool, [], this.signal) : undefined;
    const [ads, names] = await Promise.all([runner.run(query, this.signal), roster]);
    return new Listing(ads, collector, names?.collectors);
  }

  /** What a running daemon has, by name in upper case. An unset knob is absent. */
  knobs(daemon: ClassAd, names: readonly string[]): Promise<ReadonlyMap<string, string>> {
    const address = daemon.string("MyAddress") ?? "";
    const type = daemon.string("MyType") ?? "daemon";
    const label = `the ${type === SCHEDD_TYPE ? "schedd" : type.toLowerCase().replace("_", " ")} on ${daemon.string("Machine") ?? address}`;
    return this.once(`knobs ${address} ${names.join()}`, async () => {
      const knobs = await this.access.runner.run(knobsOf({ address, label }, names), this.signal);
      return new Map(knobs.filter(({ value }) => value !== "").map(({ name, value }) => [name, value]));
    });
  }

  gridJobs(schedd: string): Promise<ClassAd[]> {
    const selection = { constraint: `JobUniverse == ${UNIVERSE.grid}`, attributes: GRID_ATTRIBUTES };
    const query = scheddJobs(this.access.collector, schedd, selection);
    return this.once(`jobs ${schedd}`, () => this.access.runner.run(query, this.signal));
  }

  /** Whether the pool's tools run on the daemon's host, and so have its network and its users' tokens. */
  async isBeside(daemon: ClassAd): Promise<boolean> {
    const { host } = await this.once("host", () => this.access.runner.run(toolHost(), this.signal));
    return host.toLowerCase() === daemon.string("Machine")?.toLowerCase();
  }

  private once<Answer>(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!this.answers.has(question)) this.answers.set(question, ask());
    return this.answers.get(question) as Promise<Answer>;
  }
}

/** Gives one `End` for each pool. */
export function endsFor(signal?: AbortSignal): (pool: Pool) => End {
  const ends = new Map<Pool, End>();
  return (pool) => {
    const end = ends.get(pool) ?? new End(pool, signal);
    ends.set(pool, end);
    return end;
  };
}
