import type { ClassAd } from "../../classad/ad";
import type { Selection } from "../../tools/arguments";
import type { ToolCall } from "../../tools/call";
import { scheddHistory } from "../../tools/condor-history";
import { scheddJobs } from "../../tools/condor-q";
import { collectorAds } from "../../tools/condor-status";
import type { Runner } from "../../tools/runner";
import { Turns } from "../../tools/turns";
import { DAEMON_AD_TYPES, isOneOf, USER_AD_TYPES } from "./ad-types";
import { identityIn } from "./identity";
import type { AdSource } from "./source";

const SCHEDDS_AT_ONCE = 8;
/** A schedd that has been silent this long may be hung, and no longer counts as one of them. */
const SILENCE_MS = 1000;
/** Whole ads come at some thousands a second, and a large pool has hundreds of thousands. */
const PATIENCE = 12;
/** So many jobs of a history take no patience. */
const SHORT_HISTORY = 500;

type Query = ToolCall<ClassAd[]>;

export function liveSource(runner: Runner, collector: string | undefined): AdSource {
  return new LiveSource(runner, collector);
}

/** The daemons are shared by many people, so each is asked one thing at a time. */
class LiveSource implements AdSource {
  private readonly collectorTurns = new Turns();
  private readonly scheddTurns = new Map<string, Turns>();
  private readonly anyScheddTurns = new Turns(SCHEDDS_AT_ONCE);

  constructor(
    private readonly runner: Runner,
    private readonly collector: string | undefined,
  ) {}

  slots(selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.askCollector("slots", selection, signal);
  }

  daemons(selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.askCollector("any", ofTypes(DAEMON_AD_TYPES, selection), signal);
  }

  users(selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.askCollector("any", ofTypes(USER_AD_TYPES, selection), signal);
  }

  async scheddNames(signal?: AbortSignal): Promise<string[]> {
    const ads = await this.askCollector("schedds", { attributes: ["Name"] }, signal);
    return [...new Set(ads.flatMap((ad) => ad.string("Name") ?? []))];
  }

  async jobs(schedd: string, selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    const query = scheddJobs(this.collector, schedd, selection);
    return this.askSchedd(schedd, query, mayBeLarge(selection), signal);
  }

  async history(schedd: string, selection: Selection, limit: number, signal?: AbortSignal): Promise<ClassAd[]> {
    // Without this the schedd would go on looking for more jobs with that id.
    const most = identityIn(selection.constraint).jobId === undefined ? limit : 1;
    return this.askSchedd(schedd, scheddHistory(this.collector, schedd, selection, most), most > SHORT_HISTORY, signal);
  }

  private askCollector(type: "slots" | "schedds" | "any", selection: Selection, signal?: AbortSignal) {
    return this.collectorTurns.take(async () => {
      const query = collectorAds(this.collector, type, selection);
      if (!mayBeLarge(selection)) return this.runner.run(query, signal);
      await this.runner.run(collectorAds(this.collector, "schedds", { attributes: ["Name"] }), signal);
      return this.patiently(query, signal);
    }, signal);
  }

  private askSchedd(schedd: string, query: Query, large: boolean, signal?: AbortSignal) {
    const turns = this.scheddTurns.get(schedd) ?? new Turns();
    this.scheddTurns.set(schedd, turns);
    return turns.take(async () => {
      if (!large) return this.promptly(query, signal);
      await this.promptly(scheddJobs(this.collector, schedd, FIRST_JOB), signal);
      return this.amongSchedds(() => this.patiently(query, signal), signal);
    }, signal);
  }

  /** Only for a daemon that has just answered a small query, so that a hung one is still reported at the deadline. */
  private patiently(query: Query, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.runner.run({ ...query, patience: PATIENCE }, signal);
  }

  private promptly(query: Query, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.amongSchedds(async (leave) => {
      const timer = setTimeout(leave, SILENCE_MS);
      return this.runner.run(query, signal).finally(() => clearTimeout(timer));
    }, signal);
  }

  private async amongSchedds(query: (leave: () => void) => Promise<ClassAd[]>, signal?: AbortSignal) {
    const leave = await this.anyScheddTurns.enter(signal);
    return query(leave).finally(leave);
  }
}

/** A schedd finds a job by its id without going through the queue. */
const FIRST_JOB: Selection = { constraint: "ClusterId == 1 && ProcId == 0", attributes: ["ClusterId"] };

function mayBeLarge({ attributes, constraint }: Selection): boolean {
  if (attributes !== undefined) return false;
  const { name, jobId } = identityIn(constraint);
  return (name ?? jobId) === undefined;
}

function ofTypes(types: readonly string[], selection: Selection): Selection {
  return { ...selection, constraint: `(${isOneOf(types)}) && (${selection.constraint ?? "true"})` };
}
