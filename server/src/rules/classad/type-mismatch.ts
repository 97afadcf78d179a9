import { type Expr, type ExprOf, withoutParentheses } from "../../classad/ast";
import { hasUnknown } from "../../macro/unknown";
import { type Finding, replaceWith } from "../../text/finding";
import type { Expression } from "./expression";
import type { ExpressionRule } from "./rule";
import { isComparison, type Type, typeOf } from "./types";
import { codeFor } from "./values";

export const typeMismatch: ExpressionRule = {
  code: "type-mismatch",
  severity: "warning",
  title: "A string where a number or a boolean belongs",
  explanation:
    "ClassAds never convert between strings and numbers. Comparing one with the other, or calculating with a " +
    "string, gives error, which no policy takes as true; by `=?=` the two are never the same.",
  example: { wrong: 'TARGET.JobUniverse == "vanilla"', right: "TARGET.JobUniverse == 5" },
  *check(expression) {
    const { root, nodes, context } = expression;
    const isString = (node: Expr) => typeOf(node, expression) === "string";
    if (context.result && context.result !== "string" && isString(root)) {
      yield misplacedString(root, `This is a string, but a ${context.result} is needed.`);
    }
    for (const node of nodes) {
      if (node.kind === "binary" && isComparison(node)) {
        yield* checkComparison(node, expression);
      } else if (node.kind === "binary") {
        const operand = [node.left, node.right].find(isString);
        const cure = node.operator === "+" ? " Join strings with strcat()." : "";
        if (operand) yield misplacedString(operand, `${node.operator} gives error on a string.${cure}`);
      } else if (node.kind === "logical") {
        const message = `${node.operator} gives error on a string. Each of its sides must be a whole test.`;
        yield* node.operands.filter(isString).map((operand) => misplacedString(operand, message));
      }
    }
  },
};

function* checkComparison(node: ExprOf<"binary">, expression: Expression): Iterable<Finding> {
  const [left, right] = [withoutParentheses(node.left), withoutParentheses(node.right)];
  const [leftType, rightType] = [typeOf(left, expression), typeOf(right, expression)];
  if (!leftType || !rightType || (leftType === "string") === (rightType === "string")) return;
  // A literal is more likely at fault than what it is compared with.
  const [culprit, other, wanted, found] =
    left.kind === "literal" ? [left, right, rightType, leftType] : [right, left, leftType, rightType];
  const attribute = expression.useAt(other)?.attribute;
  const outcome = { "=?=": "is never true", "=!=": "is always true" }[node.operator as string] ?? "gives error";
  const word = wordOf(culprit);
  const proper = word === undefined ? undefined : (codeFor(word, attribute) ?? convert(word, wanted));
  yield {
    span: culprit,
    message:
      `${attribute?.name ?? "The other side"} is a ${wanted}, so comparing it with a ${found} ${outcome}.` +
      (proper === undefined ? "" : ` Write ${proper}.`),
    fix: proper === undefined ? undefined : replaceWith(proper),
  };
}

function misplacedString(node: Expr, message: string): Finding {
  const word = wordOf(node) ?? "";
  const proper = convert(word, "number") ?? convert(word, "boolean");
  if (proper === undefined) return { span: node, message };
  return { span: node, message: `${message} Leave out the quotes.`, fix: replaceWith(proper) };
}

function wordOf(node: Expr): string | undefined {
  const word = node.kind === "literal" ? String(node.value) : undefined;
  return word === undefined || hasUnknown(word) ? undefined : word;
}

/** The word as a literal of that type, where that is beyond doubt. */
function convert(word: string, type: Type): string | undefined {
  if (type === "string") return /^\d+$/.test(word) ? `"${word}"` : undefined;
  return (type === "number" ? /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/ : /^(?:true|false)$/i).test(word) ? word : undefined;
}
