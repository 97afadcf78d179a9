/** Ads that an expression cannot tell apart need to be judged only once. */
import { type ClassAd, Key } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { Projection } from "../../classad/dump/projection";
import { type Members, partition } from "../model/group";

/** The attributes that the expressions can reach, directly or through those of any of the ads. */
export function reachOf(roots: Iterable<Expr>, ads: readonly ClassAd[]): Projection {
  const reach = new Projection([]);
  const seen = new Set(roots);
  for (const root of seen) reach.include(root);
  for (const name of reach.names) {
    const key = new Key(name);
    for (const ad of ads) {
      const expr = ad.get(key);
      if (!expr || expr.kind === "literal" || seen.has(expr)) continue;
      seen.add(expr);
      reach.include(expr);
    }
  }
  return reach;
}

/** The largest group is first. */
export function alike<Item>(items: readonly Item[], adOf: (item: Item) => ClassAd, reach: Projection): Members<Item>[] {
  if (reach.size === Infinity) return items.map((item) => [item]);
  const keys = [...reach.names].map((name) => new Key(name));
  const numbers = new Map<unknown, number>();
  // The ads of one dump share their equal expressions, so a formula's identity will do.
  const numberOf = (expr: Expr | undefined) => {
    const value = expr?.kind === "literal" ? expr.value : expr;
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return numbers.get(value);
  };
  const groups = partition(items, (item) => keys.map((key) => numberOf(adOf(item).get(key))).join());
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
