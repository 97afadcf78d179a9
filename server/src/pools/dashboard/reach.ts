import { type ClassAd, Key } from "../../classad/ad";
import { childrenOf, type Expr, qualifierOf } from "../../classad/ast";
import { isSpecialName } from "../../classad/lookup";

export type Side = "slots" | "jobs";

const OTHER = { slots: "jobs", jobs: "slots" } as const;
/** The tools take a list of names with commas between them. */
const PLAIN_NAME = /^[a-z_]\w*$/;
/** Each GPU has an attribute of its own, so these are as many as the pool has GPUs. */
const ONE_GPU = "gpus_gpu_";

/** The attributes on which a match can turn, in lower case. */
export interface Reach extends Readonly<Record<Side, ReadonlySet<string>>> {
  /** Some expression chooses an attribute only as it runs, so there may be more. */
  readonly open: boolean;
}

/** Follows both sides' `Requirements` through the ads at hand. A name that was not asked for leads no further. */
export function reachOf(ads: Readonly<Record<Side, readonly ClassAd[]>>): Reach {
  const reach = { slots: new Set<string>(), jobs: new Set<string>(), open: false };
  const pending: [Side, string][] = [];

  function add(side: Side, written: string): void {
    const name = written.toLowerCase();
    if (reach[side].has(name) || name.startsWith(ONE_GPU) || name === "currenttime") return;
    if (PLAIN_NAME.test(name) && !isSpecialName(name)) {
      reach[side].add(name);
      pending.push([side, name]);
    } else {
      reach.open = true;
    }
  }

  function visit(expr: Expr, side: Side): void {
    const qualifier = qualifierOf(expr);
    if (expr.kind === "select" && (qualifier === "my" || qualifier === "target")) {
      add(qualifier === "my" ? side : OTHER[side], expr.name.text);
    } else if (expr.kind === "reference") {
      add(side, expr.name.text);
      add(OTHER[side], expr.name.text);
    } else {
      if (expr.kind === "call" && expr.name.text.toLowerCase() === "eval") reach.open = true;
      for (const child of childrenOf(expr)) visit(child, side);
    }
  }

  add("slots", "Requirements");
  for (const name of ["Requirements", "RequestCpus", "RequestMemory", "RequestDisk", "RequestGPUs"]) add("jobs", name);
  for (const [side, name] of pending) {
    const key = new Key(name);
    for (const expr of new Set(ads[side].map((ad) => ad.get(key)))) if (expr) visit(expr, side);
  }
  return reach;
}
