import type { ClassAd } from "../../../classad/ad";
import { UserError } from "../../../text/errors";
import type { Addressee } from "../../../tools/condor-control";
import { groupBy } from "../../model/group";
import type { Access } from "../../pool";
import { adsOnHosts, type HostQuery } from "./hosts";
import { type Startd, STARTD_ATTRIBUTES, toStartds } from "./startd";
import { DAEMON_TYPES, type DaemonType, hostIn, sameName } from "./target";

const AD_TYPES: Record<DaemonType, string> = {
  master: "DaemonMaster",
  startd: "Machine",
  schedd: "Scheduler",
  negotiator: "Negotiator",
  collector: "Collector",
};

const QUERY: HostQuery = {
  type: "any",
  constraint: DAEMON_TYPES.map((type) => `MyType == "${AD_TYPES[type]}"`).join(" || "),
  attributes: [
    ...new Set([
      ...STARTD_ATTRIBUTES,
      ...["MyType", "DaemonStartTime", "DaemonLastReconfigTime", "MyCurrentTime"],
      ...["TotalRunningJobs", "TotalLocalJobsRunning", "TotalSchedulerJobsRunning"],
      ...DAEMON_TYPES.map(startTimeAttribute),
    ]),
  ],
};

export interface Daemon extends Addressee {
  readonly type: DaemonType;
  readonly name: string;
  readonly host: string;
  readonly address: string | undefined;
  readonly ad: ClassAd;
  /** For a startd, its slots. */
  readonly startd?: Startd;
}

/** In a master's ad: when it started its daemon of this type. 0 if that is down, and absent if it has none. */
export function startTimeAttribute(type: DaemonType): string {
  return `${type.toUpperCase()}_StartTime`;
}

/** The daemons on some hosts, as the collector lists them. */
export class Census {
  private readonly byHost: ReadonlyMap<string, readonly Daemon[]>;

  private constructor(private readonly daemons: readonly Daemon[]) {
    this.byHost = groupBy(
      daemons,
      ({ host }) => host.toLowerCase(),
      (members) => members,
    );
  }

  static async take(access: Access, names: readonly string[], signal?: AbortSignal): Promise<Census> {
    let ads = await adsOnHosts(access, names, QUERY, signal);
    // A daemon whose name does not end in its host's comes without its neighbours.
    const asked = new Set(names.map((name) => hostIn(name).toLowerCase()));
    const further = ads.flatMap((ad) => ad.string("Machine") ?? []).filter((host) => !asked.has(host.toLowerCase()));
    if (further.length > 0) ads = await adsOnHosts(access, [...names, ...further], QUERY, signal);
    return new Census(DAEMON_TYPES.flatMap((type) => toDaemons(type, ads)));
  }

  /** By its name, or by its host's if it is the only one of its type there. */
  find(type: DaemonType, name: string): Daemon | undefined {
    const named = this.daemons.find((daemon) => daemon.type === type && sameName(daemon.name, name));
    if (named) return named;
    const onHost = this.onHost(name, type);
    if (onHost.length <= 1) return onHost[0];
    throw new UserError(`${name} runs several ${type}s. Name one: ${onHost.map((one) => one.name).join(", ")}.`);
  }

  get(type: DaemonType, name: string): Daemon {
    const daemon = this.find(type, name);
    if (daemon) return daemon;
    throw new UserError(`The collector lists no ${type} "${name}". Check its full name, and that it is on.`);
  }

  /** A daemon that was seen earlier, as it is listed now. */
  again({ host, type, name }: Daemon): Daemon | undefined {
    return this.onHost(host, type).find((daemon) => daemon.name === name);
  }

  onHost(host: string, type?: DaemonType): Daemon[] {
    return (this.byHost.get(host.toLowerCase()) ?? []).filter((daemon) => type === undefined || daemon.type === type);
  }

  /** No ad says which it is. Among several on a host, only a shared name tells. */
  masterOf({ host, name }: Pick<Daemon, "host" | "name">): Daemon | undefined {
    const masters = this.onHost(host, "master");
    return masters.length === 1 ? masters[0] : masters.find((master) => sameName(master.name, name));
  }

  /** The master of a daemon that need not be listed itself. */
  masterFor(type: DaemonType, name: string): Daemon {
    if (type === "master") return this.get(type, name);
    const daemon = this.find(type, name) ?? { name, host: hostIn(name) };
    const master = this.masterOf(daemon) ?? this.daemons.find((one) => one.type === "master" && one.name === name);
    if (master) return master;
    throw new UserError(
      this.onHost(daemon.host, "master").length > 0
        ? `${daemon.host} runs several masters, and nothing tells which has the ${type} ${name}. Act on that host.`
        : `The collector lists no master for the ${type} "${name}". Check its full name, or give its host's.`,
    );
  }

  /** The daemon itself, or for a master those that it runs. The collector comes last. */
  membersOf(daemon: Daemon): Daemon[] {
    if (daemon.type !== "master") return [daemon];
    return this.onHost(daemon.host).filter((other) => other.type !== "master" && this.masterOf(other) === daemon);
  }

  /** Whether its master has no other of its type. */
  isAlone(daemon: Daemon): boolean {
    const master = this.masterOf(daemon);
    return this.onHost(daemon.host, daemon.type).every((other) => other === daemon || this.masterOf(other) !== master);
  }
}

function toDaemons(type: DaemonType, all: readonly ClassAd[]): Daemon[] {
  const ads = all.filter((ad) => ad.string("MyType") === AD_TYPES[type]);
  if (type !== "startd") return ads.map((ad) => toDaemon(type, ad.string("Name") ?? "(unnamed)", ad));
  return toStartds(ads).map((startd) => ({
    ...toDaemon(type, startd.name, startd.anchor),
    // The tools look among the slots' ads or among the startds' own, depending on the release.
    listings: [
      { adType: AD_TYPES.startd, name: startd.slot },
      { adType: "StartD", name: startd.name },
    ],
    startd,
  }));
}

function toDaemon(type: DaemonType, name: string, ad: ClassAd): Daemon {
  const [host, address] = [ad.string("Machine") ?? hostIn(name), ad.string("MyAddress")];
  return { type, name, host, address, ad, label: `the ${type} ${name}`, listings: [{ adType: AD_TYPES[type], name }] };
}
