/** A daemon's `MyAddress`, such as `<10.0.0.5:9618?addrs=10.0.0.5-9618&CCBID=...>`. */
import type { ClassAd } from "../../classad/ad";

/** RFC 1918's blocks, carrier-grade NAT's, and IPv6's unique local addresses. */
const PRIVATE =
  /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.|\[f[cd][\da-f]{2}:)/i;

export interface Address {
  /** The first is the primary one. */
  readonly hosts: readonly string[];
  /** It is called back through CCB. */
  readonly brokered: boolean;
  /** PRIVATE_NETWORK_NAME. */
  readonly networkName?: string;
}

export function addressOf(ad: ClassAd): Address | undefined {
  const [, primary, query = ""] = /^<(.+?):\d+(?:\?(.*))?>$/.exec(ad.string("MyAddress") ?? "") ?? [];
  if (primary === undefined) return undefined;
  const parameter = (name: string) => new RegExp(`(?:^|&)${name}=([^&]*)`).exec(query)?.[1];
  // In this list a dash stands for each colon.
  const listed = parameter("addrs")?.split("+") ?? [];
  return {
    hosts: [primary, ...listed.map((each) => each.replace(/-\d+$/, "").replaceAll("-", ":"))],
    brokered: parameter("CCBID") !== undefined,
    networkName: parameter("PrivNet"),
  };
}

function isPrivate(host: string): boolean {
  return PRIVATE.test(host);
}

/** No ad gives a netmask, so hosts count as neighbours if they share a /24, or for IPv6 a /64. */
function subnetOf(host: string): string {
  return host.startsWith("[") ? host.split(":", 4).join(":") : host.split(".", 3).join(".");
}

/** Tells whether a daemon has only private addresses, on networks that the schedd at `own` is not known to reach. */
export function hiddenFrom(own: Address, schedd: string, slots: readonly ClassAd[]): (slot: ClassAd) => boolean {
  const serving = slots.filter((ad) => ad.string("GlobalJobId")?.startsWith(`${schedd}#`)).map(addressOf);
  const direct = serving.flatMap((address) => (address && !address.brokered ? address.hosts : []));
  const reached = new Set([...own.hosts, ...direct].map(subnetOf));
  return (slot) => {
    const address = addressOf(slot);
    if (!address || address.brokered) return false;
    if (address.networkName !== undefined && address.networkName === own.networkName) return false;
    return address.hosts.every((host) => isPrivate(host) && !reached.has(subnetOf(host)));
  };
}
