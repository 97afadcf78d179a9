import type { ClassAd } from "../../../classad/ad";
import { quoteString } from "../../../classad/printer";
import { fitsOldSyntax } from "../../../classad/strings";
import { collectorAds } from "../../../tools/condor-status";
import type { Access } from "../../pool";
import { hostIn } from "./target";

/** A command line has a limit, of 128 KiB for one argument on Linux. */
const HOSTS_IN_A_QUERY = 300;

export interface HostQuery {
  readonly type: "slots" | "any";
  readonly constraint?: string;
  readonly attributes: readonly string[];
}

/** The ads, evaluated, of everything on the hosts that the names end in. Hundreds of hosts take one query. */
export async function adsOnHosts(
  { runner, collector }: Access,
  names: readonly string[],
  { type, constraint = "true", attributes }: HostQuery,
  signal?: AbortSignal,
): Promise<ClassAd[]> {
  const hosts = [...new Set(names.map((name) => hostIn(name).toLowerCase()))].filter(canBeAskedFor);
  const found = new Map<string, ClassAd>();
  for (let from = 0; from < hosts.length; from += HOSTS_IN_A_QUERY) {
    const batch = hosts.slice(from, from + HOSTS_IN_A_QUERY);
    const list = `{${batch.map((host) => quoteString(host)).join(", ")}}`;
    // A name need not end in the ad's Machine.
    const onHosts = `member(Machine, ${list}) || member(regexps("([^@]*)$", Name, "\\\\1"), ${list})`;
    const selection = { constraint: `(${constraint}) && (${onHosts})`, attributes, evaluated: true };
    for (const ad of await runner.run(collectorAds(collector, type, selection), signal)) {
      found.set(`${ad.string("MyType") ?? ""} ${ad.string("Name") ?? ""}`, ad);
    }
  }
  return [...found.values()];
}

/** Any other is no host's name, and must not spoil the query for the rest. */
function canBeAskedFor(host: string): boolean {
  return fitsOldSyntax(host) && !/\p{Surrogate}/u.test(host);
}
