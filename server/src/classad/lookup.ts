/** What a name stands for. */
import { ClassAd, Key } from "./ad";
import type { Expr } from "./ast";
import type { Run } from "./run";
import { Scope, UNDEFINED, type Value } from "./value";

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

/** Evaluates one attribute, from any scope. */
export class Finder {
  private readonly key: Key;
  private readonly special: ((scope: Scope, run: Run) => Value) | undefined;

  constructor(name: string) {
    this.key = new Key(name);
    this.special = SPECIAL_NAMES.get(this.key.name);
  }

  /** In the scope's ad, or the nearest ad around it that has it. Nothing, if none does. */
  find(start: Scope, run: Run): Value | undefined {
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      const expr = scope.ad.get(this.key);
      if (expr) return run.follow(expr, scope);
      if (this.special) return this.special(scope, run);
    }
    return undefined;
  }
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
