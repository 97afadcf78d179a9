import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { cheapestWithin } from "../../../../server/src/pools/planner/knapsack";
import { planDrain } from "../../../../server/src/pools/planner/plan";
import { Dice } from "../../../support/dice.mjs";
import { holds } from "../../../support/properties";
import { adsOf, HOST, machine, namesOf, planFor } from "./pool";

const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
const subsetsOf = (items) => items.reduce((all, item) => all.flatMap((some) => [some, [...some, item]]), [[]]);

/** One job a machine, so that what it loses, and when, can be worked out here. Larger ones tend to be cheaper. */
function randomPool(dice) {
  return Array.from({ length: 1 + dice.below(9) }, (_, index) => {
    const cores = dice.pick([1, 2, 3, 4, 6, 8, 16]);
    const [used, ran, wait] = [Math.min(cores, dice.below(3)), dice.below(4 + 40 / cores) * 60, dice.below(4) * 300];
    const [name, rack, draining] = [`n${index}`, `r${dice.below(4)}`, dice.oneIn(10)];
    const ads = machine(name, cores, used ? [[used, Math.round(ran), wait + 600]] : [], {
      Rack: rack,
      Draining: draining,
    });
    return { name, rack, draining, cores, cost: used * (Math.round(ran) + wait), wait: used ? wait : 0, ads };
  });
}

/** What a choice is judged by, and the least of that among some. */
const scoreOf = (chosen, objective, waitFor = chosen) => [
  objective === "soonest" ? Math.max(...waitFor.map(({ wait }) => wait)) : 0,
  sum(chosen, "cost"),
];
const least = (scores) => scores.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])[0];

function randomCase(seed) {
  const dice = new Dice(seed);
  const pool = randomPool(dice);
  const cap = dice.below(sum(pool, "cores") + 1);
  const budget =
    cap -
    sum(
      pool.filter(({ draining }) => draining),
      "cores",
    );
  const objective = dice.pick(["least-loss", "soonest"]);
  const plan = (goal, more) =>
    planFor(
      pool.map(({ ads }) => ads),
      goal,
      { objective, cap: `${cap}`, ...more },
    );
  const chosenBy = ({ machines }) => pool.filter(({ name }) => namesOf(machines).includes(name));
  return { dice, pool, budget, objective, plan, chosenBy };
}

test("whole machines are chosen as brute force chooses them, and never past the cap", () => {
  const limits = new Set();
  holds(fc.integer(), (seed) => {
    const { dice, pool, budget, objective, plan, chosenBy } = randomCase(seed);
    const goal = { kind: "machines", count: 1 + dice.below(4), cores: dice.below(4) };
    const open = pool.filter(({ draining, cores }) => !draining && cores >= goal.cores);
    const all = subsetsOf(open).filter(({ length }) => length === goal.count);
    const allowed = all.filter((some) => sum(some, "cores") <= budget);
    const [best, uncapped] = [allowed, all].map((ways) => least(ways.map((some) => scoreOf(some, objective))));

    const made = plan(goal);
    limits.add(`${made.verdict} ${made.limit}`);
    expect(made.verdict).toBe(best ? "drain" : "impossible");
    expect(made.limit).toBe(uncapped ? (`${best}` === `${uncapped}` ? null : "cap") : "machines");
    if (best) {
      expect(allowed).toContainEqual(chosenBy(made));
      expect(scoreOf(chosenBy(made), objective)).toEqual(best);
    } else if (uncapped) {
      expect([0, 1].map((less) => plan(goal, { cap: `${made.capWanted - less}` }).verdict)).toEqual([
        "drain",
        "impossible",
      ]);
    }
  });
  expect([...limits].sort()).toEqual(["drain cap", "drain null", "impossible cap", "impossible machines"]);
});

test("so is a whole group", () => {
  holds(
    fc.integer(),
    (seed) => {
      const { pool, budget, objective, plan, chosenBy } = randomCase(seed);
      const racks = ["r0", "r1", "r2", "r3"].map((name) => pool.filter(({ rack }) => rack === name));
      const open = (rack) => rack.filter(({ draining }) => !draining);
      const allowed = racks.filter((rack) => open(rack).length > 0 && sum(open(rack), "cores") <= budget);
      const made = plan({ kind: "group", attribute: "Rack" });
      expect(made.verdict).toBe(allowed.length > 0 ? "drain" : "impossible");
      if (allowed.length === 0) return;
      const rack = allowed.find(([{ rack }]) => rack === made.group);
      expect(chosenBy(made)).toEqual(open(rack));
      const score = (each) => scoreOf(open(each), objective, each);
      expect(score(rack)).toEqual(least(allowed.map(score)));
    },
    300,
  );
});

/** The textbook table, by count and cores. */
function leastCost(items, count, budget) {
  const table = Array.from({ length: count + 1 }, (_, taken) =>
    new Float64Array(budget + 1).fill(taken ? Infinity : 0),
  );
  for (const { cores, cost } of items) {
    for (let taken = count; taken > 0; taken--) {
      const [row, fewer] = [table[taken], table[taken - 1]];
      for (let room = cores; room <= budget; room++) row[room] = Math.min(row[room], fewer[room - cores] + cost);
    }
  }
  return table[count][budget];
}

/** The cheap ones are large, so that the budget binds. Little noise makes for many ties. */
function hardItems(dice, length, sizes, noise) {
  const items = Array.from({ length }, () => dice.pick(sizes));
  const largest = Math.max(...sizes);
  return items
    .map((cores) => ({ cores, cost: (largest - cores) * 1000 + dice.below(noise) }))
    .sort((a, b) => a.cost - b.cost);
}

test("on pools too large for brute force, the knapsack equals the full table", () => {
  holds(
    fc.integer(),
    (seed) => {
      const dice = new Dice(seed);
      const sizes = [1 + dice.below(24), ...dice.upTo(5, () => 1 + dice.below(24))];
      const items = hardItems(dice, 80, sizes, dice.pick([1, 3, 500, 30_000]));
      const count = 1 + dice.below(30);
      const budget = count * Math.min(...sizes) + dice.below(count * 12);
      const chosen = cheapestWithin(items, count, budget);
      expect(chosen ? sum(chosen, "cost") : Infinity).toBe(leastCost(items, count, budget));
      if (chosen) expect([new Set(chosen).size, sum(chosen, "cores") <= budget]).toEqual([count, true]);
    },
    200,
  );
});

test.each([1, 100, 3_000_000])("1,000 of 20,000 machines are found within a tight cap (noise %i)", (noise) => {
  const items = hardItems(new Dice(noise), 20_000, [8, 12, 16, 24, 32, 48, 64, 96, 128, 192], noise);
  const chosen = cheapestWithin(items, 1000, 50_001);
  expect([new Set(chosen).size, sum(chosen, "cores") <= 50_001]).toEqual([1000, true]);
});

describe("a pool of 20,000 machines with 100,000 jobs", () => {
  let slots;
  beforeAll(() => {
    const dice = new Dice(1);
    const job = () => [1 + dice.below(3), dice.below(90_000), dice.below(20_000)];
    const one = (_, index) =>
      machine(`n${index}`, dice.pick([16, 24, 32, 48, 64, 96, 128]), Array.from({ length: 5 }, job));
    slots = adsOf(Array.from({ length: 20_000 }, one).flat());
  }, 120_000);

  test.each(["least-loss", "soonest"])("is planned within its cap: %s", (objective) => {
    const { machines, limit } = planDrain(
      slots,
      { goal: { kind: "machines", count: 1000 }, objective, cap: "30001" },
      HOST,
    );
    expect([machines.length, limit, sum(machines, "cores") <= 30_001]).toEqual([1000, "cap", true]);
  });
});
