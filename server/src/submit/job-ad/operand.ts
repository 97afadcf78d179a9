import type { Expr, LogicalOperator } from "../../classad/ast";
import { printExpression } from "../../classad/printer";

/** The expression as text, in parentheses if the operator would otherwise split it. */
export function operand(expr: Expr, of: LogicalOperator): string {
  const text = printExpression(expr);
  const looser =
    expr.kind === "conditional" ||
    (expr.kind === "fallback" && !expr.tight) ||
    (expr.kind === "logical" && expr.operator === "||" && of === "&&");
  return looser ? `(${text})` : text;
}
