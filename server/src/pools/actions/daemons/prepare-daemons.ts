import { someOf } from "../../../text/wording";
import type { Access } from "../../pool";
import { type Preparation, prepareEach, type Step } from "../action";
import { Census, type Daemon } from "./census";
import { type Expectation, readBackDaemons } from "./read-back-daemons";
import { DAEMON_TYPES, type DaemonType, parseTarget } from "./target";
import { sharedWatch } from "./watch";

/** What to do for one target. */
export interface DaemonStep {
  /** The target's name as the collector has it. */
  readonly name: string;
  readonly host: string;
  /** The listed daemons that are acted on. */
  readonly affected: readonly Daemon[];
  readonly consequences?: readonly string[];
  readonly calls: Step["calls"];
  readonly expectations: readonly Expectation[];
}

export interface DaemonChange {
  /** A UserError refuses the target. */
  plan(census: Census, type: DaemonType, name: string): Promise<DaemonStep>;
  /** The consequences for all the targets that were not refused, together. */
  describe(affected: readonly Daemon[]): string[];
}

/** Finds the daemons that `TYPE/NAME` targets stand for, with one query for all. */
export async function prepareDaemons(
  access: Access,
  targets: readonly string[],
  change: DaemonChange,
  signal?: AbortSignal,
): Promise<Preparation> {
  const names = targets.map((target) => target.replace(/^\w+\//, ""));
  const census = await Census.take(access, names, signal);
  const watch = sharedWatch((hosts, signal) => Census.take(access, hosts, signal));
  const affected = new Set<Daemon>();
  const masters = new Map<string, string>();
  const prepared = await prepareEach(targets, async (given) => {
    const { type, name } = parseTarget(given, DAEMON_TYPES);
    const step = await change.plan(census, type, name);
    const target = `${type}/${step.name}`;
    const master = type === "master" ? undefined : census.masterOf(step);
    if (master) masters.set(target, `master/${master.name}`);
    for (const daemon of step.affected) affected.add(daemon);
    return {
      targets: [target],
      consequences: step.consequences ?? [],
      calls: step.calls,
      readBack: async (_targets, signal) =>
        new Map([[target, await readBackDaemons(watch, step.host, step.expectations, signal)]]),
    };
  });
  // A master's step covers its daemons, which must not get the command twice.
  const planned = new Set(prepared.steps.flatMap((step) => step.targets));
  const covered = [...masters].filter(([, master]) => planned.has(master)).map(([target]) => target);
  const steps = prepared.steps.filter((step) => !step.targets.some((target) => covered.includes(target)));
  const remarks = covered.length > 0 ? [`Covered by naming the master: ${someOf(covered)}.`] : [];
  return { ...prepared, steps, consequences: steps.length > 0 ? [...remarks, ...change.describe([...affected])] : [] };
}
