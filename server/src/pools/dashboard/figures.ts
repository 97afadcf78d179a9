import type { Daemon } from "../model/daemon";
import { distinct } from "../model/group";
import { ailmentOf, concernsOf, versionsOf } from "../model/health";
import type { Use } from "../model/use";
import { type Failures, failuresOf } from "./failing-nodes";
import { type Gap, gapsAmong } from "./gaps";
import { type IdleCores, idleCoresOf } from "./idle-cores";
import type { Market } from "./market";
import { type MachineState, type Node, stateOf, totalUse } from "./nodes";
import { type PoolFigures, poolFiguresOf } from "./pool-figures";
import { countJobs, type Hold, holdsOf, type JobCounts, type Memory, memoryOf } from "./queue-figures";
import { type Share, sharesOf } from "./shares";
import type { Findings, Part, Survey } from "./survey";
import { copiesAmong } from "./traffic";

export interface MachineFigures extends Use {
  readonly name: string;
  readonly host: string;
  readonly state: MachineState;
  readonly users: readonly string[];
}

export interface Health {
  readonly daemons: number;
  readonly ailing: readonly (Pick<Daemon, "type" | "name" | "host"> & { readonly ailment: string })[];
  /** How many daemons run each, oldest first. */
  readonly versions: Readonly<Record<string, number>>;
  readonly concerns: readonly string[];
}

/** `poolkeeper dashboard --format json` prints this, so its fields are public. What could not be read is null. */
export interface Figures {
  readonly pools: readonly string[];
  readonly byPool: readonly PoolFigures[];
  readonly gaps: readonly Gap[];
  readonly use: Use | null;
  readonly jobs: JobCounts | null;
  readonly users: readonly Share[] | null;
  readonly groups: readonly Share[] | null;
  readonly idleCores: IdleCores | null;
  readonly holds: readonly Hold[] | null;
  readonly memory: Memory | null;
  readonly failures: Failures | null;
  readonly health: Health | null;
  readonly machines: readonly MachineFigures[] | null;
}

/** Matching is by far the dearest, so a caller may bring a `match` that remembers. */
export function figuresOf(
  surveys: readonly Survey[],
  match: (markets: readonly Market[]) => IdleCores = idleCoresOf,
): Figures {
  function found<Each extends Part>(part: Each): Findings[Each][] {
    return surveys.flatMap(({ readings }) => (readings[part].last ? [readings[part].last.data.found] : []));
  }
  function merged<Item>(lists: readonly (readonly Item[])[], keyOf: (item: Item) => string | undefined) {
    return lists.length > 0 ? distinct(lists, keyOf) : null;
  }
  const nodes = merged(found("machines"), ({ startd }) => keyOfDaemon(startd));
  const daemons = merged(found("daemons"), keyOfDaemon);
  const listed = merged(found("queues"), ({ globalId }) => globalId);
  const copies = copiesAmong(listed ?? []);
  const jobs = listed?.filter((job) => !copies.has(job)) ?? null;
  const ended = merged(found("history"), ({ globalId }) => globalId);
  const markets = found("market");

  const claims = nodes?.flatMap((node) => node.claims) ?? null;
  // Without a history there are only failures to see, and nothing to hold them against.
  const failures = ended && failuresOf([...ended, ...(jobs ?? []).flatMap(({ run }) => run ?? [])]);
  const failing = new Set(failures?.nodes.map(({ machine }) => machine));
  return {
    pools: surveys.map(({ pool }) => pool),
    byPool: surveys.map((survey) => poolFiguresOf(survey, copies)),
    gaps: gapsAmong(surveys),
    use: nodes && totalUse(nodes),
    jobs: jobs && countJobs(jobs),
    users: claims && sharesOf(claims, "user"),
    groups: claims && sharesOf(claims, "group"),
    idleCores: markets.length > 0 ? match(markets) : null,
    holds: jobs && holdsOf(jobs),
    memory: jobs && memoryOf(jobs),
    failures,
    health: daemons && healthOf([...daemons, ...(nodes ?? []).map(({ startd }) => startd)], surveys),
    machines: nodes?.map((node) => toMachineFigures(node, failing.has(node.startd.name))) ?? null,
  };
}

/** Sites reuse names, so one alone does not tell that two are the same. */
function keyOfDaemon({ type, name, home }: Daemon): string {
  return `${type} ${name} ${home}`;
}

function toMachineFigures(node: Node, failing: boolean): MachineFigures {
  const { name, host = name } = node.startd;
  const users = [...new Set(node.claims.flatMap(({ user }) => user ?? []))].sort();
  return { name, host, state: stateOf(node, failing), ...node.use, users };
}

function healthOf(daemons: readonly Daemon[], surveys: readonly Survey[]): Health {
  return {
    daemons: daemons.length,
    ailing: daemons.flatMap((daemon) => {
      const ailment = ailmentOf(daemon);
      return ailment === undefined ? [] : { type: daemon.type, name: daemon.name, host: daemon.host, ailment };
    }),
    versions: Object.fromEntries(versionsOf(daemons)),
    concerns: surveys.flatMap(({ pool, settings, readings }) =>
      concernsOf(readings.daemons.last?.data.found ?? [], settings).map((text) =>
        surveys.length > 1 ? `${pool}: ${text}` : text,
      ),
    ),
  };
}
