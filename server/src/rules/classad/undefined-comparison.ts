import type { Expr } from "../../classad/ast";
import { UNDEFINED } from "../../classad/value";
import { replaceWith } from "../../text/finding";
import { span } from "../../text/span";
import type { ExpressionRule } from "./rule";

export const undefinedComparison: ExpressionRule = {
  code: "undefined-comparison",
  severity: "warning",
  title: "== or != against undefined",
  explanation:
    "`==` and `!=` give undefined when either side is undefined, so this test is never true and never false. " +
    "`=?=` and `=!=` always give one or the other.",
  example: { wrong: "TARGET.AcctGroup != undefined", right: "TARGET.AcctGroup =!= undefined" },
  *check(expression) {
    for (const { node, one } of expression.equalities()) {
      const { operator, left, right } = node;
      if (!standsForUndefined(one) || (operator !== "==" && operator !== "!=")) continue;
      const proper = operator === "==" ? "=?=" : "=!=";
      const start = left.end + expression.text.slice(left.end, right.start).indexOf(operator);
      yield {
        span: span(start, start + operator.length),
        message: `${operator} against undefined is always undefined, never true or false. Write ${proper} instead.`,
        fix: replaceWith(proper),
      };
    }
  },
};

/** `null` is an attribute that no ad has, and a common way to write undefined. */
export function standsForUndefined(node: Expr): boolean {
  return node.kind === "literal"
    ? node.value === UNDEFINED
    : node.kind === "reference" && /^null$/i.test(node.name.text);
}
