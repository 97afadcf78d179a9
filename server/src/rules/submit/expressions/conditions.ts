/** Reads a run of `&&` as demands on single attributes. */
import { type Expr, withoutParentheses } from "../../../classad/ast";
import { hasUnknown } from "../../../macro/unknown";
import type { Expression } from "../../classad/expression";

/** `attribute operator value`, whichever way round it was written. */
export interface Condition {
  readonly node: Expr;
  /** In lower case, with `my.` before it if it is the job's. */
  readonly attribute: string;
  readonly operator: string;
  readonly value: string | number | boolean;
}

const MIRRORED: Readonly<Record<string, string>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** Each of these must hold for the whole to be true. Clauses of other shapes are left out. */
export function conditionsOf(root: Expr, expression: Expression): Condition[] {
  const node = withoutParentheses(root);
  if (node.kind === "logical") {
    return node.operator === "&&" ? node.operands.flatMap((each) => conditionsOf(each, expression)) : [];
  }
  const condition = (name: Expr, operator: string, value: Condition["value"] | undefined): Condition[] => {
    const use = expression.useAt(withoutParentheses(name));
    if (!use || value === undefined) return [];
    return [{ node, attribute: (use.side === "my" ? "my." : "") + use.name.text.toLowerCase(), operator, value }];
  };
  if (node.kind === "unary") return node.operator === "!" ? condition(node.operand, "==", false) : [];
  if (node.kind !== "binary") return condition(node, "!=", false);
  const { left, operator, right } = node;
  return [
    ...condition(left, operator, constant(right)),
    ...condition(right, MIRRORED[operator] ?? operator, constant(left)),
  ];
}

/** Whether no value meets both. */
export function exclude(a: Condition, b: Condition): boolean {
  if (typeof a.value !== typeof b.value) return false;
  if (isEquality(a)) return fails(a, b);
  if (isEquality(b)) return fails(b, a);
  const [lower, upper] = a.operator.startsWith(">") ? [a, b] : [b, a];
  if (typeof a.value !== "number" || !/^>=?$/.test(lower.operator) || !/^<=?$/.test(upper.operator)) return false;
  return lower.value === upper.value ? lower.operator === ">" || upper.operator === "<" : lower.value > upper.value;
}

export function isEquality({ operator }: Condition): boolean {
  return operator === "==" || operator === "=?=";
}

/** Whether the value that `equality` asks for fails the other condition. */
function fails(equality: Condition, other: Condition): boolean {
  const [value, bound] = [folded(equality.value), folded(other.value)];
  if (isEquality(other)) return value !== bound;
  if (other.operator === "!=") return value === bound;
  // `==` lets in other spellings, which `=!=` tells apart.
  if (other.operator === "=!=") return equality.operator === "=?=" && equality.value === other.value;
  if (typeof value !== "number" || typeof bound !== "number") return false;
  const failures = { "<": value >= bound, "<=": value > bound, ">": value <= bound, ">=": value < bound };
  return Object.entries(failures).some(([operator, failed]) => failed && operator === other.operator);
}

function folded(value: Condition["value"]): Condition["value"] {
  return typeof value === "string" ? value.toLowerCase() : value;
}

function constant(expr: Expr): Condition["value"] | undefined {
  const node = withoutParentheses(expr);
  if (node.kind !== "literal") return undefined;
  const { value } = node;
  if (typeof value === "string") return hasUnknown(value) || value.includes("$$") ? undefined : value;
  if (typeof value === "bigint" || typeof value === "number") return Number(value);
  return typeof value === "boolean" ? value : undefined;
}
