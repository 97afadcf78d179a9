import type { ClassAd } from "../../classad/ad";
import { indexBy } from "./group";

/** From an ad's MyType to the daemon's usual name, in the order shown: a pool has many masters, so they go last. */
export const DAEMON_TYPES: ReadonlyMap<string, string> = new Map([
  ["Collector", "collector"],
  ["Negotiator", "negotiator"],
  ["Scheduler", "schedd"],
  ["DaemonMaster", "master"],
]);

export const DAEMON_ATTRIBUTES = ["MyType", "Name", "Machine", "CondorVersion"];

export interface Daemon {
  readonly type: string;
  readonly name: string;
  readonly host: string | undefined;
  readonly version: string | undefined;
}

export function toDaemons(ads: readonly ClassAd[]): ReadonlyMap<string, Daemon> {
  return new Map(
    [...DAEMON_TYPES].flatMap(([myType, type]) => {
      const daemons = ads.filter((ad) => ad.string("MyType") === myType).map((ad) => toDaemon(ad, type));
      return [...indexBy(daemons, ({ name }) => `${type} ${name}`)];
    }),
  );
}

function toDaemon(ad: ClassAd, type: string): Daemon {
  return {
    type,
    name: ad.string("Name") ?? "(unnamed)",
    host: ad.string("Machine"),
    version: /\d+\.\d+\.\d+/.exec(ad.string("CondorVersion") ?? "")?.[0],
  };
}
