/** Which victims cost least. No I/O. */
import type { Victim } from "./model";

/** After so many sets on one machine, the best so far must do. */
const MOST_TRIED = 2000;

/**
 * Most weighty first: lost work, the number of victims, their size, and last whether others could have used them.
 * Adding a victim lowers none of these.
 */
function costOf(victims: readonly Victim[]): number[] {
  const sum = (amount: (victim: Victim) => number) => victims.reduce((total, victim) => total + amount(victim), 0);
  return [
    // Even a job that has only just started costs more than any number of placeholders.
    sum(({ kind, cores, ranSeconds }) => (kind === "job" ? cores * (ranSeconds + 1) : 0)),
    victims.length,
    sum(({ gpus }) => gpus),
    sum(({ cores }) => cores),
    sum(({ memoryMiB }) => memoryMiB),
    sum(({ kind }) => Number(kind === "shared placeholder")),
  ];
}

export function byCost(a: readonly Victim[], b: readonly Victim[]): number {
  const other = costOf(b);
  return (
    costOf(a)
      .map((part, index) => part - (other[index] ?? 0))
      .find((difference) => difference !== 0) ?? 0
  );
}

/** Cheapest first. Equals start at a place that depends on `turn`, so that callers who come together seldom collide. */
export function inOrderOfCost(victims: readonly Victim[], turn: number): Victim[] {
  const start = turn % Math.max(1, victims.length);
  return [...victims.slice(start), ...victims.slice(0, start)].sort((a, b) => byCost([a], [b]));
}

/** The cheapest set that is enough, of victims in order of cost that are enough all together. */
export function cheapestSet(victims: readonly Victim[], isEnough: (set: readonly Victim[]) => boolean): Victim[] {
  // A good first answer: do without each one that can be spared, dearest first.
  let best = victims.reduceRight<Victim[]>(
    (kept, victim) => {
      const fewer = kept.filter((each) => each !== victim);
      return fewer.length > 0 && isEnough(fewer) ? fewer : kept;
    },
    [...victims],
  );
  let tried = 0;

  function extend(set: readonly Victim[], rest: readonly Victim[]): void {
    const open = rest.filter((victim) => {
      const larger = [...set, victim];
      if (byCost(larger, best) >= 0 || ++tried > MOST_TRIED) return false;
      if (!isEnough(larger)) return true;
      best = larger;
      return false;
    });
    for (const [index, victim] of open.entries()) {
      if (tried < MOST_TRIED) extend([...set, victim], open.slice(index + 1));
    }
  }

  extend([], victims);
  return best;
}
