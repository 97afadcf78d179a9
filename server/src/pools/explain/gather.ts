/** All the reading that an idle job's explanation takes. A query that fails costs only the causes that need it. */
import { release } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { quoteString } from "../../classad/printer";
import { UserError } from "../../text/errors";
import { accountingAds } from "../../tools/condor-userprio";
import { limitingRecord } from "../../tools/queue-users";
import { releaseOf } from "../model/version";
import type { Access, Pool } from "../pool";
import { readKnobs } from "../running-config";
import { CONSTRAINT_KNOBS } from "./causes/ignored";
import { START_VANILLA } from "./causes/schedd-limit";
import type { Facts, Knobs, LimitingRecord, Negotiator, Subject } from "./facts";
import { claimsOf, knobsOfLimit } from "./limits";
import { REJECTION_ATTRIBUTES } from "./rejection";
import { submitterName } from "./submitter";
import { starterOf } from "./universe";

/** The first release whose schedd limits the running jobs of a user or a project. */
const LIMITS_USERS = release(25, 4);

export async function gatherFacts(pool: Pool, subject: Subject, signal?: AbortSignal): Promise<Facts> {
  const { source } = pool;
  const { job, schedd } = subject;
  const reader = new Reader(pool, signal);
  const starter = starterOf(job);
  const isMatched = starter === "negotiator";
  const needsSlots = isMatched || starter === "parallel";

  const [daemons, allUsers, slots, alike, scheddKnobs] = await Promise.all([
    reader.attempt("The schedd's limits, the negotiator and NAT", () => reader.daemons(schedd)),
    reader.attempt("Priorities and quotas", () => source.users({}, signal)),
    needsSlots ? reader.attempt("The slots", () => source.slots({}, signal)) : undefined,
    isMatched ? reader.attempt("What the negotiator said of similar jobs", () => reader.alike(subject)) : undefined,
    isMatched
      ? reader.knobs(`${START_VANILLA} and flocking`, `schedd/${schedd}`, [START_VANILLA, "FLOCK_TO"])
      : undefined,
  ]);
  // A recording has the collector's own ad. A dump without it may just leave out a whole type of ad.
  const isPartial = !pool.access && !hasType(daemons, "Collector");
  const isLeftOut = (ads: readonly ClassAd[] | undefined, type: string, topic: string) => {
    const absent = isPartial && ads !== undefined && !hasType(ads, type);
    if (absent) reader.gaps.push(`${topic}. The dump has no ${type} ad.`);
    return absent;
  };
  const users = isLeftOut(allUsers, "Submitter", "Priorities and quotas") ? undefined : allUsers;
  const scheddAd = daemons?.find((ad) => ad.string("MyType") === "Scheduler");
  const [negotiators, records] = await Promise.all([
    daemons && isMatched && !isLeftOut(daemons, "Negotiator", "The negotiator")
      ? reader.negotiators(daemons, job)
      : undefined,
    isMatched && (releaseOf(scheddAd) ?? 0) >= LIMITS_USERS ? reader.records(subject) : undefined,
  ]);
  const flock = job.string("FlockTo") ?? scheddKnobs?.get("FLOCK_TO");
  const unchecked = [...reader.gaps.toSorted(), ...(flock ? [`The pools that it may flock to: ${flock}.`] : [])];
  return { ...subject, slots, scheddAd, scheddKnobs, records, negotiators, users, alike: alike ?? [], unchecked };
}

function hasType(ads: readonly ClassAd[] | undefined, type: string): boolean {
  return ads?.some((ad) => ad.string("MyType") === type) ?? false;
}

export class Reader {
  readonly gaps: string[] = [];

  constructor(
    private readonly pool: Pool,
    private readonly signal?: AbortSignal,
  ) {}

  async attempt<Result>(topic: string, read: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof UserError) || this.signal?.aborted) throw error;
      this.gaps.push(`${topic}. ${error.message}`);
      return undefined;
    }
  }

  /** The collectors, the negotiators, and this schedd. */
  async daemons(schedd: string): Promise<readonly ClassAd[]> {
    const constraint = `MyType == "Collector" || MyType == "Negotiator" || MyType == "Scheduler" && Name == ${quoteString(schedd)}`;
    const ads = await this.pool.source.daemons({ constraint }, this.signal);
    // The job's own schedd exists, so this is a dump without daemons, and says nothing of the negotiator.
    if (ads.length === 0) throw new UserError("There are no ads of the daemons.");
    return ads;
  }

  async alike({ job, schedd }: Subject): Promise<readonly ClassAd[]> {
    const autocluster = job.number("AutoClusterId");
    if (autocluster === undefined) return [];
    const constraint = `AutoClusterId == ${autocluster} && JobStatus == 1 && LastRejMatchTime > 0`;
    const attributes = ["ClusterId", "ProcId", "Owner", "User", "AccountingGroup", ...REJECTION_ATTRIBUTES];
    const ads = await this.pool.source.jobs(schedd, { constraint, attributes }, this.signal);
    return ads.filter((ad) => submitterName(ad) === submitterName(job));
  }

  negotiators(daemons: readonly ClassAd[], job: ClassAd): Promise<Negotiator[]> {
    const limits = new Set(claimsOf(job).flatMap(({ limit }) => knobsOfLimit(limit)));
    const read = async (ad: ClassAd) => {
      const name = ad.string("Name") ?? "";
      const topic = `The constraints${limits.size > 0 ? " and concurrency limits" : ""} of the negotiator ${name}`;
      const [knobs, accounts] = await Promise.all([
        this.knobs(topic, `negotiator/${name}`, [...CONSTRAINT_KNOBS, ...limits]),
        this.ask(`The priorities of users who have had no share lately from ${name}`, ({ runner, collector }) =>
          runner.run(accountingAds(collector, name), this.signal),
        ),
      ]);
      return { name, ad, knobs, accounts };
    };
    return Promise.all(daemons.filter((ad) => ad.string("MyType") === "Negotiator").map(read));
  }

  async records({ job, schedd }: Subject): Promise<LimitingRecord[]> {
    const read = async (kind: LimitingRecord["kind"], name: string | undefined) => {
      if (!name) return [];
      const ads = await this.ask(`The MaxJobsRunning of the ${kind} ${name}`, ({ runner, collector }) =>
        runner.run(limitingRecord(collector, schedd, kind, name), this.signal),
      );
      return (ads ?? []).map((ad) => ({ kind, name, ad }));
    };
    return (await Promise.all([read("user", job.string("User")), read("project", job.string("ProjectName"))])).flat();
  }

  knobs(topic: string, daemon: string, names: readonly string[]): Promise<Knobs | undefined> {
    return this.ask(topic, async (access) => {
      const knobs = await readKnobs(access, daemon, names, this.signal);
      return new Map([...knobs].map(([name, { value }]) => [name, value]));
    });
  }

  private ask<Result>(topic: string, question: (access: Access) => Promise<Result>): Promise<Result | undefined> {
    const { access } = this.pool;
    return this.attempt(topic, () => {
      if (!access) throw new UserError("A snapshot has no daemons to ask.");
      return question(access);
    });
  }
}
