/**
 * Exactly so many items, within a budget of cores, at the least cost. A table of counts by cores would have a billion
 * cells on a large pool. So a price on cores finds a choice that is nearly the best, and only its surroundings are searched.
 */
import { partition } from "../model/group";

/** Both are whole numbers. */
export interface Item {
  readonly cores: number;
  readonly cost: number;
}

/** The items of one size, cheapest first. A best choice takes the first few of each size. */
interface Shelf<Each extends Item = Item> {
  readonly cores: number;
  readonly items: readonly Each[];
  taken: number;
}

/** What a core and an item are worth, such that exactly the items that are taken are worth their cost. */
interface Prices {
  readonly core: number;
  readonly item: number;
}

/** A departure from what is taken. Its cost at those prices is its regret, which each further step adds to. */
interface Change {
  readonly count: number;
  readonly cores: number;
  readonly cost: number;
  readonly last?: { readonly shelf: Shelf; readonly by: number; readonly before: Change };
}

const NO_CHANGE: Change = { count: 0, cores: 0, cost: 0 };
/** Costs are whole, so this covers any rounding in the prices. */
const MARGIN = 0.001;

/** The items must be in order of cost. Undefined if not even the smallest fit. */
export function cheapestWithin<Each extends Item>(items: readonly Each[], count: number, budget: number) {
  if (items.length < count || fewestCores(items, count) > budget) return undefined;
  const cheapest = items.slice(0, count);
  if (coresOf(cheapest) <= budget) return cheapest;

  const first = new Set(cheapest);
  const shelves = [...partition(items, ({ cores }) => `${cores}`).values()].map((alike): Shelf<Each> => {
    return { cores: alike[0].cores, items: alike, taken: alike.filter((item) => first.has(item)).length };
  });
  const taken = () => shelves.flatMap((shelf) => shelf.items.slice(0, shelf.taken));
  const prices = tradeDown(shelves, coresOf(cheapest) - budget);
  const best = bestChange(shelves, prices, budget - coresOf(taken()));
  for (let step = best.last; step; step = step.before.last) step.shelf.taken += step.by;
  return taken();
}

/** Infinite if there are too few. */
export function fewestCores(items: readonly Item[], count: number): number {
  if (items.length < count) return Infinity;
  const sizes = Float64Array.from(items, ({ cores }) => cores).sort();
  return sizes.subarray(0, count).reduce((sum, cores) => sum + cores, 0);
}

export function coresOf(items: readonly Pick<Item, "cores">[]): number {
  return items.reduce((sum, { cores }) => sum + cores, 0);
}

/** Swaps large for small, each time at the least cost for a core saved, until the excess is gone. */
function tradeDown(shelves: readonly Shelf[], excess: number): Prices {
  let prices = { core: 0, item: 0 };
  for (let left = excess; left > 0;) {
    let best: (Prices & { from: Shelf; to: Shelf }) | undefined;
    for (const from of shelves) {
      const dropped = from.items[from.taken - 1];
      if (!dropped) continue;
      for (const to of shelves) {
        const added = to.items[to.taken];
        if (!added || to.cores >= from.cores) continue;
        const core = (added.cost - dropped.cost) / (from.cores - to.cores);
        if (!best || core < best.core) best = { core, item: added.cost + core * to.cores, from, to };
      }
    }
    if (!best) throw new Error("The smallest items were to fit the budget.");
    best.from.taken--;
    best.to.taken++;
    left -= best.from.cores - best.to.cores;
    prices = best;
  }
  return prices;
}

/** The last swap may have saved more cores than it had to. A change pays only if they are worth more than its regret. */
function bestChange(shelves: readonly Shelf[], prices: Prices, spare: number): Change {
  const sizes = shelves.map(({ cores }) => cores);
  const smallest = Math.min(...sizes);
  const unit = sizes.reduce((divisor, cores) => greatestDivisor(divisor, cores - smallest), 0);
  const usable = spare - (spare % unit);
  const worth = prices.core * usable;
  // Among more swaps than this, some leave the cores as they were, and could be undone for nothing.
  const mostSwaps = (2 * (Math.max(...sizes) - smallest)) / unit;

  // Each find lowers the regret that a better one can have, so a narrow search comes first.
  let best = NO_CHANGE;
  const regretLeft = () => worth + best.cost - 1 + MARGIN;
  for (let [regret, swaps] = [MARGIN, 1]; regretLeft() >= 0; [regret, swaps] = [2 * regret + 1, 2 * swaps]) {
    for (const change of changesWithin(shelves, prices, Math.min(regret, regretLeft()), Math.min(swaps, mostSwaps))) {
      if (change.count === 0 && change.cores <= usable && change.cost < best.cost) best = change;
    }
    if (regret >= regretLeft() && swaps >= mostSwaps) break;
  }
  return best;
}

/** The cheapest for each count and number of cores. */
function changesWithin(shelves: readonly Shelf[], prices: Prices, regret: number, swaps: number): Change[] {
  const keyOf = (count: number, cores: number) => cores * (2 * swaps + 1) + count;
  const cheapest = new Map([[0, NO_CHANGE]]);
  for (const shelf of shelves) {
    for (const before of [...cheapest.values()]) {
      for (const sign of [1, -1]) {
        let { count, cores, cost } = before;
        for (let by = sign; Math.abs(by) <= swaps; by += sign) {
          const item = shelf.items[shelf.taken + (sign > 0 ? by - 1 : by)];
          if (!item) break;
          count += sign;
          cores += sign * item.cores;
          cost += sign * item.cost;
          if (Math.abs(count) > swaps || cost + prices.core * cores - prices.item * count > regret) break;
          const key = keyOf(count, cores);
          if (cost >= (cheapest.get(key)?.cost ?? Infinity)) continue;
          cheapest.set(key, { count, cores, cost, last: { shelf, by, before } });
        }
      }
    }
  }
  return [...cheapest.values()];
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}
