import { childrenOf, type Expr, qualifierOf } from "../../classad/ast";

/** In lower case, the attributes that an expression names, bare or after one of the `qualifiers`. */
export function namesIn(expr: Expr | undefined, qualifiers = ["my", "target"], names = new Set<string>()): Set<string> {
  if (!expr) return names;
  if (expr.kind === "reference" || (expr.kind === "select" && qualifiers.includes(qualifierOf(expr) ?? "")))
    return names.add(expr.name.text.toLowerCase());
  for (const child of childrenOf(expr)) namesIn(child, qualifiers, names);
  return names;
}
