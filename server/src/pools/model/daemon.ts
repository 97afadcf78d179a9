import type { ClassAd } from "../../classad/ad";
import { markOf } from "../federation/marks";
import { indexBy } from "./group";
import type { Tally } from "./queue";
import { versionOf } from "./version";

/** From an ad's MyType to the daemon's usual name, in the order shown: a pool has many masters, so they go last. */
export const DAEMON_TYPES: ReadonlyMap<string, string> = new Map([
  ["Collector", "collector"],
  ["Negotiator", "negotiator"],
  ["Scheduler", "schedd"],
  ["DaemonMaster", "master"],
]);

export const JOB_TOTALS = [
  ["running", "TotalRunningJobs"],
  ["idle", "TotalIdleJobs"],
  ["held", "TotalHeldJobs"],
] as const;

export const DAEMON_ATTRIBUTES = [
  ...["MyType", "Name", "Machine", "CondorVersion", "CollectorHost", "LastHeardFrom", "RecentDaemonCoreDutyCycle"],
  ...JOB_TOTALS.map(([, attribute]) => attribute),
];

export interface Daemon {
  readonly type: string;
  readonly name: string;
  readonly host: string | undefined;
  readonly version: string | undefined;
  /** Of a schedd, the collector of its own pool. It also reports to those that it flocks to. */
  readonly home: string | undefined;
  /** Of a schedd that only flocks here, its own pool. */
  readonly visitingFrom?: string;
  /** How long before the collector's latest news it was last heard from. */
  readonly silentSeconds: number;
  /** The share of its time in which it was not waiting for work. */
  readonly dutyCycle: number;
  /** Of a schedd, as it last told the collector. */
  readonly jobs: Tally;
  /** Its `jobs` may count copies of jobs that are counted elsewhere too. */
  readonly mayCountCopies?: boolean;
}

export function toDaemons(ads: readonly ClassAd[]): readonly Daemon[] {
  // By the collector's clock, which need not agree with ours.
  const latest = ads.reduce((most, ad) => Math.max(most, ad.number("LastHeardFrom") ?? 0), 0);
  return [...DAEMON_TYPES].flatMap(([myType, type]) => {
    const daemons = ads.filter((ad) => ad.string("MyType") === myType).map((ad) => toDaemon(ad, type, latest));
    return [...indexBy(daemons, ({ name }) => name).values()];
  });
}

function toDaemon(ad: ClassAd, type: string, latest: number): Daemon {
  const totals = JOB_TOTALS.map(([state, attribute]) => [state, ad.number(attribute) ?? 0] as const);
  return {
    type,
    name: ad.string("Name") ?? "(unnamed)",
    host: ad.string("Machine"),
    version: versionOf(ad),
    home: ad.string("CollectorHost"),
    visitingFrom: markOf(ad, "visitingFrom"),
    silentSeconds: latest - (ad.number("LastHeardFrom") ?? latest),
    dutyCycle: ad.number("RecentDaemonCoreDutyCycle") ?? 0,
    jobs: new Map(totals.filter(([, jobs]) => jobs > 0)),
    ...(markOf(ad, "uncorrected") !== undefined && { mayCountCopies: true }),
  };
}
