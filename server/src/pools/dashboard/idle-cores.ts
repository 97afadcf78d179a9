import { NEWEST } from "../../catalog/release";
import { type ClassAd, Key } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { Evaluator } from "../../classad/evaluator";
import { printExpression } from "../../classad/printer";
import { BeyondLimits } from "../../classad/run";
import { systemHost } from "../../tools/system-host";
import { partition, sum } from "../model/group";
import type { Market } from "./market";
import { merge, type Shared } from "./merge";
import { type Kind, type Leftover, Packer } from "./packing";
import { reachOf } from "./reach";

/** Matching holds up the views, so it is kept to a second or two. */
const LIMITS = { kinds: 500, trials: 1_000_000 };
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export type Fate = "usable" | Leftover | "untried";

export interface IdleCores {
  readonly cores: Readonly<Record<Fate, number>>;
  /** The slots that have cores of each fate. */
  readonly slots: Readonly<Record<Fate, readonly string[]>>;
  readonly waitingJobs: number;
  readonly placedJobs: number;
  /** Those of the rarest kinds, if there are too many kinds. */
  readonly untriedJobs: number;
  /** Some attribute that matters may not have been read. */
  readonly approximate: boolean;
}

/** A job is offered the slots of the pools that list its schedd, and takes only one of them. */
export function idleCoresOf(markets: readonly Market[], limits = LIMITS): IdleCores {
  const offers = merge(
    markets.map(({ slots }) => slots),
    (ad) => `${ad.string("Name")} ${ad.string("COLLECTOR_HOST_STRING")}`,
  );
  const jobs = merge(
    markets.map((market) => market.jobs),
    (ad) => ad.string("GlobalJobId"),
  );
  const { jobs: names } = reachOf({ slots: offers.map(({ item }) => item), jobs: jobs.map(({ item }) => item) });
  const kinds = kindsOf(jobs, names).slice(0, limits.kinds);
  const tried = sum(kinds, ({ item }) => item.left);
  const packer = new Packer(new Evaluator(systemHost(NEWEST, markets[0]?.at)));

  const cores = { usable: 0, stranded: 0, unmatched: 0, spare: 0, untried: 0 };
  const slots: Record<Fate, string[]> = { usable: [], stranded: [], unmatched: [], spare: [], untried: [] };
  function credit(fate: Fate, slot: ClassAd, cpus: number): void {
    cores[fate] += cpus;
    if (cpus > 0) slots[fate].push(slot.string("Name") ?? "");
  }

  const bidders = new Map<string, Kind[]>();
  for (const { item: slot, lists } of spread(offers)) {
    const offered = bidders.get(lists.join()) ?? kindsIn(kinds, lists);
    bidders.set(lists.join(), offered);
    const cpus = slot.number("Cpus") ?? 0;
    const result = packer.trials < limits.trials ? unlessBeyondLimits(() => packer.fill(slot, offered)) : undefined;
    credit(result?.why ?? "untried", slot, result?.cpusLeft ?? cpus);
    if (result) credit("usable", slot, cpus - result.cpusLeft);
  }
  return {
    cores,
    slots,
    waitingJobs: jobs.length,
    placedJobs: tried - sum(kinds, ({ item }) => item.left),
    untriedJobs: jobs.length - tried,
    approximate: markets.some(({ open }) => open),
  };
}

/** The most numerous first. */
export function kindsOf(jobs: readonly Shared<ClassAd>[], names: ReadonlySet<string>): Shared<Kind>[] {
  const keys = [...names].map((name) => new Key(name));
  const numbers = new Map<Expr | string, number>();
  function numberOf(expr: Expr | undefined): number | undefined {
    if (!expr || numbers.has(expr)) return expr && numbers.get(expr);
    const text = printExpression(expr, "new");
    const number = numbers.get(text) ?? numbers.size;
    numbers.set(text, number).set(expr, number);
    return number;
  }
  const alike = partition(
    jobs,
    ({ item, lists }) => `${lists.join()} ${keys.map((key) => numberOf(item.get(key))).join()}`,
  );
  return [...alike.values()]
    .sort((a, b) => b.length - a.length)
    .map((members) => ({ item: { ad: members[0].item, left: members.length }, lists: members[0].lists }));
}

function kindsIn(kinds: readonly Shared<Kind>[], pools: readonly number[]): Kind[] {
  return kinds.filter(({ lists }) => lists.some((pool) => pools.includes(pool))).map(({ item }) => item);
}

/** An order of which every beginning is an even sample of the whole. */
function spread<Item>(items: readonly Item[]): Item[] {
  const ranked = items.map((item, index) => ({ item, rank: (index * GOLDEN_RATIO) % 1 }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

function unlessBeyondLimits<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof BeyondLimits) return undefined;
    throw error;
  }
}
