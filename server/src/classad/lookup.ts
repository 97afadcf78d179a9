/** What a name stands for. */
import { ClassAd } from "./ad";
import type { Expr } from "./ast";
import type { Run } from "./run";
import { Scope, UNDEFINED, type Value } from "./value";

/** Looks a name up from a scope. Gives `undefined` if nothing has it. */
export type Finder<Result> = (scope: Scope, run: Run) => Result | undefined;

export interface Binding {
  readonly expr: Expr;
  /** The ad that has the attribute, which is where its expression is evaluated. */
  readonly scope: Scope;
}

/** Around a matched pair HTCondor puts an ad of its own, which has nothing that users refer to. */
const AROUND_THE_MATCH = new Scope(ClassAd.from([]));

export function rootOf(scope: Scope): Scope {
  const top = outermost(scope);
  return top.partner ? AROUND_THE_MATCH : top;
}

export function outermost(scope: Scope): Scope {
  let top = scope;
  while (top.parent) top = top.parent;
  return top;
}

const partnerOf = (scope: Scope) => outermost(scope).partner ?? UNDEFINED;

/** These mean what they do unless the ad itself has an attribute of that name. */
const SPECIAL_NAMES = new Map<string, (scope: Scope, run: Run) => Value>([
  ["my", (scope) => scope],
  ["self", (scope) => scope],
  ["target", partnerOf],
  ["other", partnerOf],
  ["parent", (scope) => scope.parent ?? (scope.partner ? AROUND_THE_MATCH : UNDEFINED)],
  ["root", rootOf],
  ["toplevel", rootOf],
  ["currenttime", (_, run) => BigInt(run.host.now())],
]);

export function isSpecialName(name: string): boolean {
  return SPECIAL_NAMES.has(name.toLowerCase());
}

/** Evaluates the attribute of the scope's ad, or of the nearest ad around it that has one. */
export function valueFinder(name: string): Finder<Value> {
  const key = name.toLowerCase();
  const special = SPECIAL_NAMES.get(key);
  const cellOf = ClassAd.accessor(key);
  return (start, run) => {
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      const expr = cellOf(scope.ad);
      if (expr) return run.follow(expr, scope);
      if (special) return special(scope, run);
    }
    return undefined;
  };
}

/** The attribute that a reference such as `Memory` or `TARGET.Memory` leads to, not yet evaluated. */
export function bindingOf(reference: Expr, scope: Scope, run: Run): Binding | undefined {
  if (reference.kind === "select") {
    const from = run.attempt(reference.from, scope);
    return from instanceof Scope ? bindingIn(from, reference.name.text) : undefined;
  }
  if (reference.kind !== "reference") return undefined;
  const { text } = reference.name;
  if (reference.absolute) return bindingIn(rootOf(scope), text);
  return bindingIn(scope, text) ?? bindingIn(scope.partner, text);
}

function bindingIn(start: Scope | undefined, name: string): Binding | undefined {
  for (let scope = start; scope; scope = scope.parent) {
    const expr = scope.ad.lookup(name);
    if (expr) return { expr, scope };
  }
  return undefined;
}
