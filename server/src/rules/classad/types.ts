/** What an expression comes to when it is neither undefined nor error. */
import type { Attribute } from "../../catalog/attributes";
import { type Expr, type ExprOf, PRECEDENCE } from "../../classad/ast";
import type { Expression } from "./expression";

export type Type = "boolean" | "number" | "string";

const OF_ATTRIBUTE: Partial<Record<NonNullable<Attribute["type"]>, Type>> = {
  boolean: "boolean",
  integer: "number",
  real: "number",
  string: "string",
};

const OF_FUNCTION: readonly (readonly [RegExp, Type])[] = [
  [/^(?:strcat|substr|string|toLower|toUpper|join|regexps|replace(?:All)?|formatTime|interval|unparse)$/i, "string"],
  [/^(?:time|int|real|floor|ceil(?:ing)?|round|pow|random|size|stri?cmp|versioncmp|stringListSize)$/i, "number"],
  [/^(?:regexp|(?:stringListI?|regexp|identical)?member|is(?:Undefined|Error|String|Integer|Real))$/i, "boolean"],
];

/** Nothing, unless it is sure. */
export function typeOf(node: Expr, expression: Expression): Type | undefined {
  switch (node.kind) {
    case "literal":
      return typeOfValue(node.value);
    case "reference":
    case "select": {
      const type = expression.useAt(node)?.attribute?.type;
      return type && OF_ATTRIBUTE[type];
    }
    case "group":
      return typeOf(node.inner, expression);
    case "logical":
      return "boolean";
    case "unary":
      return node.operator === "!" ? "boolean" : "number";
    case "binary":
      return isComparison(node) ? "boolean" : "number";
    case "conditional":
      return commonType([node.whenTrue, node.whenFalse], expression);
    case "fallback":
      return commonType([node.value, node.otherwise], expression);
    case "call":
      if (/^ifThenElse$/i.test(node.name.text)) return commonType(node.args.slice(1), expression);
      return OF_FUNCTION.find(([names]) => names.test(node.name.text))?.[1];
    default:
      return undefined;
  }
}

export function isComparison({ operator }: ExprOf<"binary">): boolean {
  return PRECEDENCE[operator] === PRECEDENCE["=="] || PRECEDENCE[operator] === PRECEDENCE["<"];
}

function typeOfValue(value: unknown): Type | undefined {
  const type = typeof value;
  if (type === "bigint") return "number";
  return type === "boolean" || type === "number" || type === "string" ? type : undefined;
}

function commonType(nodes: readonly Expr[], expression: Expression): Type | undefined {
  const [first, ...rest] = nodes.map((node) => typeOf(node, expression));
  return rest.every((type) => type === first) ? first : undefined;
}
