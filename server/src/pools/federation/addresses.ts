/** Collectors as people and daemons write them: `cm`, `CM.example.org:9618?sock=collector`, `<10.0.0.1:9618>`, or a list. */
import { groupBy, type Members } from "../model/group";

const DEFAULT_PORT = "9618";
const ADDRESS = /^<?(\[[^\]]*\]|[^:?>]*)(?::(\d+))?/;

interface Address {
  readonly host: string;
  readonly port: string;
}

/** Whether the two have a collector in common. */
export function sameCollector(a: string | undefined, b: string | undefined): boolean {
  const others = addressesIn(b);
  return addressesIn(a).some(({ host, port }) =>
    others.some((other) => port === other.port && sameHost(host, other.host)),
  );
}

/** Such an address means another machine to each who uses it. */
export function isLoopback(collector: string | undefined): boolean {
  return addressesIn(collector).some(({ host }) => /^(localhost$|127\.|\[::1\]$)/.test(host));
}

/** The ways to write the collector that has this `Machine` and `MyAddress`. */
export function spellingsOf(machine: string | undefined, address: string | undefined): string[] {
  const hosts = [machine, /[?&]alias=([^&>]+)/.exec(address ?? "")?.[1]].filter((host) => host !== undefined);
  return addressesIn(address).flatMap(({ host, port }) => [host, ...hosts].map((each) => `${each}:${port}`));
}

/** What a pool that the settings do not list is called: its first collector. */
export function nameFor(collector: string | undefined): string {
  const [first] = addressesIn(collector);
  if (!first) return "(unknown pool)";
  return first.port === DEFAULT_PORT ? first.host : `${first.host}:${first.port}`;
}

/** By the name of the pool, however each item spells it. */
export function groupByHome<Item>(
  items: readonly Item[],
  homeOf: (item: Item) => string | undefined,
): ReadonlyMap<string, Members<Item>> {
  // The longest first, since it has the most collectors and the fullest names.
  const homes = [...new Set(items.map(homeOf))].sort((a = "", b = "") => b.length - a.length || a.localeCompare(b));
  const names = new Map(homes.map((home) => [home, nameFor(homes.find((other) => sameCollector(home, other)))]));
  return groupBy(
    items,
    (item) => names.get(homeOf(item)) ?? "",
    (members) => members,
  );
}

function addressesIn(list = ""): Address[] {
  return list.split(/[\s,]+/).flatMap((entry) => {
    const [, host, port = DEFAULT_PORT] = ADDRESS.exec(entry.toLowerCase()) ?? [];
    return host ? { host: host.replace(/\.$/, ""), port } : [];
  });
}

function sameHost(a: string, b: string): boolean {
  const isShortFor = (short: string, full: string) => /^[a-z][^.]*$/.test(short) && full.startsWith(`${short}.`);
  return a === b || isShortFor(a, b) || isShortFor(b, a);
}
