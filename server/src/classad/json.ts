/** Ads as JSON, in the form that HTCondor's tools print. */
import type { ClassAd } from "./ad";
import type { Expr } from "./ast";
import { printExpression, printScalar } from "./printer";
import { ERROR, UNDEFINED } from "./value";

/** An array with one ad a line. `JSON.stringify` would round large integers and lose the mark of an expression. */
export function adsToJson(ads: readonly ClassAd[]): string {
  return ads.length === 0 ? "[]" : `[\n${ads.map((ad) => `  ${objectToJson(ad.entries())}`).join(",\n")}\n]`;
}

function objectToJson(entries: readonly (readonly [string, Expr])[]): string {
  return `{${entries.map(([name, expr]) => `${JSON.stringify(name)}: ${exprToJson(expr)}`).join(", ")}}`;
}

function exprToJson(expr: Expr): string {
  if (expr.kind === "list") return `[${expr.items.map(exprToJson).join(", ")}]`;
  if (expr.kind === "record") return objectToJson(expr.attributes.map(({ name, value }) => [name.text, value]));
  if (expr.kind === "literal") {
    const { value } = expr;
    if (value === UNDEFINED) return "null";
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "number" ? Number.isFinite(value) : value !== ERROR) return printScalar(value, "new");
  }
  // Only the escaped slashes tell an expression from a string that looks like one.
  return `"\\/Expr(${JSON.stringify(printExpression(expr, "new")).slice(1, -1)})\\/"`;
}
