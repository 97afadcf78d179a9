import { childrenOf, type Expr } from "../../classad/ast";
import { span } from "../../text/span";
import type { ExpressionRule } from "./rule";

export const fallbackPrecedence: ExpressionRule = {
  code: "fallback-precedence",
  severity: "information",
  title: "A ?: whose meaning changed in 23.10",
  explanation:
    "Up to 23.9, `?:` bound more loosely than any other operator, so `a ?: 0 > 5` meant `a ?: (0 > 5)`. From " +
    "23.10 it binds more tightly than any, and the same text means `(a ?: 0) > 5`. Parentheses make every " +
    "release agree.",
  example: { wrong: "TARGET.RequestGPUs ?: 0 > 0", right: "(TARGET.RequestGPUs ?: 0) > 0" },
  *check({ text, nodes }) {
    for (const node of nodes) {
      for (const fallback of ambiguousAt(node)) {
        if (fallback.kind !== "fallback") continue;
        const { value, otherwise } = fallback;
        // With a blank inside, it is a conditional in every release.
        const at = text.slice(value.end, otherwise.start).indexOf("?:");
        if (at < 0) continue;
        yield {
          span: span(value.end + at, value.end + at + 2),
          message:
            "From HTCondor 23.10, ?: takes only the values right beside it; before, it took all that stands on " +
            "either side. Add parentheses to say which you mean.",
        };
      }
    }
  },
};

/** The tree is one release's, so either the other operator is above the `?:`, or it is below. */
function ambiguousAt(node: Expr): readonly Expr[] {
  if (node.kind === "conditional") return [node.condition];
  if (node.kind !== "fallback") return isOperation(node) ? childrenOf(node) : [];
  return isOperation(node.value) || isOperation(node.otherwise) || node.otherwise.kind === "conditional" ? [node] : [];
}

function isOperation({ kind }: Expr): boolean {
  return kind === "binary" || kind === "logical" || kind === "unary";
}
