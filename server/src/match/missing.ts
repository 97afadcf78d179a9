import { childrenOf, type Expr } from "../classad/ast";
import type { Evaluator } from "../classad/evaluator";
import { type Scope, truthOf, UNDEFINED } from "../classad/value";

/** For want of which attributes an expression is undefined. Those that it tests for and does without do not count. */
function missingAttributes(root: Expr, rootScope: Scope, evaluator: Evaluator): Set<string> {
  const missing = new Set<string>();
  const seen = new Set<Expr>();
  const pending: [Expr, Scope][] = [[root, rootScope]];
  for (const [expr, scope] of pending) {
    if (expr.kind !== "reference" && expr.kind !== "select") {
      const culprits = deciding(expr, scope, evaluator).filter((part) => evaluator.evaluate(part, scope) === UNDEFINED);
      for (const part of culprits) pending.push([part, scope]);
      continue;
    }
    const binding = evaluator.bindingOf(expr, scope);
    if (!binding || binding.expr.kind === "literal") {
      missing.add(expr.name.text);
    } else if (!seen.has(binding.expr)) {
      seen.add(binding.expr);
      pending.push([binding.expr, binding.scope]);
    }
  }
  return missing;
}

/** Of a conditional, only the condition and the branch that it took. */
function deciding(expr: Expr, scope: Scope, evaluator: Evaluator): readonly Expr[] {
  const parts = childrenOf(expr);
  const [condition] = parts;
  const chooses =
    expr.kind === "conditional" || (expr.kind === "call" && expr.name.text.toLowerCase() === "ifthenelse");
  if (!chooses || !condition) return parts;
  const truth = truthOf(evaluator.evaluate(condition, scope));
  const index = truth === true ? 1 : truth === false ? 2 : 0;
  return parts.slice(index, index + 1);
}

export interface Missing {
  readonly attribute: string;
  readonly slots: number;
}

/** Counts in how many of the scopes each attribute is what the expression lacks. The most often lacking is first. */
export function countMissing(cases: Iterable<readonly [Expr, Scope, times?: number]>, evaluator: Evaluator): Missing[] {
  const counts = new Map<string, number>();
  for (const [expr, scope, times = 1] of cases) {
    for (const name of missingAttributes(expr, scope, evaluator)) counts.set(name, (counts.get(name) ?? 0) + times);
  }
  return [...counts].map(([attribute, slots]) => ({ attribute, slots })).sort((a, b) => b.slots - a.slots);
}
