import { naturalOrder } from "../model/group";
import type { Candidate } from "./candidates";
import type { Objective } from "./goal";
import { cheapestWithin, coresOf, fewestCores } from "./knapsack";

/** A way to reach a goal, and what it is judged by. */
export interface Choice {
  readonly machines: readonly Candidate[];
  readonly cores: number;
  readonly cost: number;
  readonly freeInSeconds: number;
}

export function choiceOf(machines: readonly Candidate[]): Choice {
  return {
    machines: machines.toSorted((a, b) => naturalOrder(a.name, b.name)),
    cores: coresOf(machines),
    cost: machines.reduce((sum, { cost }) => sum + cost, 0),
    freeInSeconds: machines.reduce((latest, { freeInSeconds }) => Math.max(latest, freeInSeconds), 0),
  };
}

/** Negative if `a` is the better. Of those that are free equally soon, the one that loses less is. */
export function compareBy(objective: Objective, a: Choice, b: Choice): number {
  return (objective === "soonest" ? a.freeInSeconds - b.freeInSeconds : 0) || a.cost - b.cost;
}

/** The best `count` of the machines with at most `budget` cores in all. Undefined if there is no such choice. */
export function chooseMachines(machines: readonly Candidate[], count: number, budget: number, objective: Objective) {
  const inTime = objective === "soonest" ? soonestEnough(machines, count, budget) : machines;
  const chosen = cheapestWithin(inTime.toSorted(byMerit), count, budget);
  return chosen && choiceOf(chosen);
}

/** The name comes last, so that the order in which the collector lists them plays no part. */
function byMerit(a: Candidate, b: Candidate): number {
  return (
    a.cost - b.cost ||
    a.evictions.length - b.evictions.length ||
    a.cores - b.cores ||
    a.freeInSeconds - b.freeInSeconds ||
    naturalOrder(a.name, b.name)
  );
}

/** Those that are free by the earliest time at which enough of them fit the budget. */
function soonestEnough(machines: readonly Candidate[], count: number, budget: number): readonly Candidate[] {
  const times = Float64Array.from(machines, ({ freeInSeconds }) => freeInSeconds).sort();
  const freeBy = (index: number) => machines.filter(({ freeInSeconds }) => freeInSeconds <= (times[index] ?? 0));
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const cores = fewestCores(freeBy(middle), count);
    if (cores < Infinity && cores <= budget) high = middle;
    else low = middle + 1;
  }
  return freeBy(high);
}
