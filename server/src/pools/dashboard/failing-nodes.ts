import { type Members, naturalOrder, partition, sum } from "../model/group";
import type { Run } from "./runs";

const FEWEST_FAILURES = 3;
/** By how much a machine's share of failures must exceed the expected one to be worth a look. */
const LEAST_EXCESS = 0.2;
/** The chance that luck alone gets any machine of a healthy pool named. */
const FALSE_ALARMS = 0.05;
/** With so many users failing on a machine, their jobs count even if they ran nowhere else. */
const MANY_USERS = 3;
/** The benefit of the doubt that a machine gets, in standard deviations of the rate elsewhere. */
const DEVIATIONS = 1.5;

export interface FailingNode {
  readonly machine: string;
  /** Those that there is something to compare with. */
  readonly runs: number;
  readonly failures: number;
  /** The share of such jobs that fail on other machines. */
  readonly rateElsewhere: number;
  readonly users: number;
  readonly commonest: string;
}

export interface Failures {
  readonly runs: number;
  readonly failures: number;
  /** The most failures first. */
  readonly nodes: readonly FailingNode[];
}

/** How some jobs fare on the machines other than one. Nothing, if they ran on no other. */
type Elsewhere = (machine: string) => { readonly rate: number; readonly runs: number } | undefined;

/**
 * A run is compared with the same user's runs of the same program on other machines, so a script that fails everywhere,
 * or that ran in one place only, blames no machine.
 */
export function failuresOf(runs: readonly Run[]): Failures {
  const programs = new Map([...partition(runs, programOf)].map(([key, alike]) => [key, elsewhereOf(alike)]));
  const pool = elsewhereOf(runs);
  const machines = partition(runs, ({ machine }) => machine);
  const needed = Math.log(machines.size / FALSE_ALARMS);

  function judge([machine, all]: [string, Members<Run>]): FailingNode | [] {
    const fallback = ownersOf(all.filter(isFailure)) >= MANY_USERS ? pool(machine) : undefined;
    const compared = all.flatMap((run) => {
      const others = programs.get(programOf(run))?.(machine) ?? fallback;
      return others ? { run, others } : [];
    });
    const failed = compared.map(({ run }) => run).filter(isFailure);
    if (failed.length < FEWEST_FAILURES) return [];
    const share = failed.length / compared.length;
    const expected = sum(compared, ({ others }) => highestLikely(others.rate, others.runs)) / compared.length;
    if (share < expected + LEAST_EXCESS || compared.length * divergence(share, expected) < needed) return [];
    const [commonest] = [...partition(failed, ({ failure }) => failure ?? "")].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    return {
      machine,
      runs: compared.length,
      failures: failed.length,
      rateElsewhere: sum(compared, ({ others }) => others.rate) / compared.length,
      users: ownersOf(failed),
      commonest: commonest?.[0] ?? "",
    };
  }

  const nodes = [...machines].flatMap(judge);
  nodes.sort((a, b) => b.failures - a.failures || naturalOrder(a.machine, b.machine));
  return { runs: runs.length, failures: runs.filter(isFailure).length, nodes };
}

/** Each machine has one vote. A broken one gets through jobs fast, and would else hide a second one. */
function elsewhereOf(runs: readonly Run[]): Elsewhere {
  const machines = partition(runs, ({ machine }) => machine);
  const rates = new Map([...machines].map(([name, own]) => [name, own.filter(isFailure).length / own.length]));
  const total = sum([...rates.values()], Number);
  return (machine) => {
    if (machines.size < 2) return undefined;
    const rate = Math.min(1, Math.max(0, total - (rates.get(machine) ?? 0)) / (machines.size - 1));
    return { rate, runs: runs.length - (machines.get(machine)?.length ?? 0) };
  };
}

/** The top of Wilson's interval, since a few good runs elsewhere do not show that a job never fails. */
function highestLikely(rate: number, runs: number): number {
  const doubt = DEVIATIONS ** 2 / runs;
  return (rate + doubt / 2 + Math.sqrt(doubt * (rate * (1 - rate) + doubt / 4))) / (1 + doubt);
}

/** By Hoeffding's bound, n runs reach `share` by luck with a chance of at most exp(-n * divergence). */
function divergence(share: number, expected: number): number {
  const term = (seen: number, due: number) => (seen === 0 ? 0 : seen * Math.log(seen / due));
  return term(share, expected) + term(1 - share, 1 - expected);
}

const programOf = ({ owner, command }: Run) => `${owner}\n${command}`;
const isFailure = ({ failure }: Run) => failure !== undefined;
const ownersOf = (runs: readonly Run[]) => new Set(runs.map(({ owner }) => owner)).size;
