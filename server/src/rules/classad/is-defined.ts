import type { Expr } from "../../classad/ast";
import { replaceWith } from "../../text/finding";
import { span } from "../../text/span";
import type { ExpressionRule } from "./rule";

export const isDefined: ExpressionRule = {
  code: "is-defined",
  severity: "warning",
  title: "A comparison with the word defined",
  explanation:
    "ClassAds have no keyword `defined`. It is read as an attribute that no ad has, so `X is defined` means " +
    "`X is undefined`: the opposite of what it says.",
  example: { wrong: "TARGET.AcctGroup is defined", right: "TARGET.AcctGroup isnt undefined" },
  *check(expression) {
    for (const { node, one } of expression.equalities()) {
      if (!isTheWordDefined(one)) continue;
      const proper = node.operator === "=?=" || node.operator === "==" ? "isnt undefined" : "is undefined";
      const message = `"defined" is no keyword, but an attribute that is always undefined. Write ${proper} instead.`;
      const between = expression.text.slice(node.left.end, node.right.start);
      const start = node.right.start - between.trimStart().length;
      const gap = start === node.left.end ? " " : "";
      yield one === node.right
        ? { span: span(start, node.end), message, fix: { ...replaceWith(proper), text: gap + proper } }
        : { span: one, message };
    }
  },
};

export function isTheWordDefined(node: Expr): boolean {
  return node.kind === "reference" && node.name.text.toLowerCase() === "defined";
}
