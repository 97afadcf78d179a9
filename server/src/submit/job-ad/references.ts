import { childrenOf, type Expr, qualifierOf } from "../../classad/ast";

/** In lower case, the names that may be the other ad's: those that are bare or follow `TARGET.`. */
export function namesIn(expr: Expr | undefined, names = new Set<string>()): Set<string> {
  if (!expr) return names;
  if (expr.kind === "reference" || (expr.kind === "select" && qualifierOf(expr) === "target"))
    return names.add(expr.name.text.toLowerCase());
  for (const child of childrenOf(expr)) namesIn(child, names);
  return names;
}
