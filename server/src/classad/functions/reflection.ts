/** Functions that look at an attribute's expression instead of its value. */
import { childrenOf, type Expr, type ExprOf } from "../ast";
import { bindingOf, isSpecialName } from "../lookup";
import { compareIgnoringCase } from "../operators/comparison";
import { printExpression } from "../printer";
import { ABANDONED, type Run } from "../run";
import { unparseSpread } from "../unparse";
import { ERROR, Scope, UNDEFINED } from "../value";
import type { Builtins } from "./builtin";
import { patternFor } from "./patterns";

export const REFLECTION: Builtins = {
  unparse:
    ({ args: [attribute] }) =>
    (scope, run) => {
      if (!isReference(attribute)) return ERROR;
      const expr = scope.ad.lookup(printExpression(attribute));
      const text = expr ? unparseSpread(expr, run) : "";
      run.spendOn(text);
      return text;
    },

  unresolved:
    ({ args: [attribute, filter] }) =>
    (scope, run) => {
      if (!isReference(attribute)) return ERROR;
      const binding = bindingOf(attribute, scope, run);
      if (!binding && !isSpecialName(attribute.name.text)) return UNDEFINED;
      const found = binding ? unresolvedIn(binding.expr, binding.scope, run) : [];
      const names = found.map((name) => name.replace(/^target\./i, ""));
      for (const name of names) run.spendOn(name);
      if (!filter) return names.join(",");
      const source = run.follow(filter, scope);
      if (typeof source !== "string") throw ABANDONED;
      const pattern = patternFor(source, "i", run);
      return pattern ? names.some((name) => pattern.matchesSomeOf(name, run)) : ERROR;
    },
};

function isReference(expr: Expr | undefined): expr is ExprOf<"reference" | "select"> {
  return expr?.kind === "reference" || expr?.kind === "select";
}

/** The names that the expression needs and that its own ad lacks, in order. */
function unresolvedIn(root: Expr, rootScope: Scope, run: Run): string[] {
  const names = new Map<string, string>();
  const seen = new Set<Expr>();
  const add = (name: string) => names.set(name.toLowerCase(), names.get(name.toLowerCase()) ?? name);

  function visit(expr: Expr, scope: Scope): void {
    if (seen.has(expr)) return;
    seen.add(expr);
    run.spend(1);
    if (expr.kind !== "reference" && expr.kind !== "select") {
      for (const child of childrenOf(expr)) visit(child, scope);
    } else if (expr.kind === "select" && run.attempt(expr.from, scope) === UNDEFINED) {
      add(printExpression(expr));
    } else {
      // A bare name does not fall back on the other ad here.
      const binding = bindingOf(expr, expr.kind === "select" ? scope : new Scope(scope.ad, scope.parent), run);
      if (binding) visit(binding.expr, binding.scope);
      else if (!isSpecialName(expr.name.text)) add(expr.name.text);
    }
  }

  visit(root, rootScope);
  return [...names.values()].sort(compareIgnoringCase);
}
