import type { Span } from "../text/span";
import type { Scalar } from "./value";

export type UnaryOperator = "+" | "-" | "!" | "~";
export type LogicalOperator = "&&" | "||";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";
export type BitwiseOperator = "|" | "^" | "&" | "<<" | ">>" | ">>>";
export type BinaryOperator = ComparisonOperator | ArithmeticOperator | BitwiseOperator | "=?=" | "=!=";

export interface Name extends Span {
  readonly text: string;
}

export interface Attribute {
  readonly name: Name;
  readonly value: Expr;
}

export type Expr = Span &
  Readonly<
    | { kind: "literal"; value: Scalar }
    /** `Memory`, or `.Memory`, which is looked up in the outermost ad. */
    | { kind: "reference"; name: Name; absolute: boolean }
    /** `TARGET.Memory`. To the parser, `MY` and `TARGET` are references like any other. */
    | { kind: "select"; from: Expr; name: Name }
    | { kind: "subscript"; from: Expr; index: Expr }
    | { kind: "call"; name: Name; args: readonly Expr[] }
    | { kind: "unary"; operator: UnaryOperator; operand: Expr }
    | { kind: "binary"; operator: BinaryOperator; left: Expr; right: Expr }
    /** A whole run of `&&` or of `||`: its clauses are what people reason about, and a long run stays shallow. */
    | { kind: "logical"; operator: LogicalOperator; operands: readonly Expr[] }
    | { kind: "conditional"; condition: Expr; whenTrue: Expr; whenFalse: Expr }
    /** `a ?: b` binds as tightly as `a.b`; `a ? : b` means the same, and binds as loosely as a conditional. */
    | { kind: "fallback"; tight: boolean; value: Expr; otherwise: Expr }
    | { kind: "group"; inner: Expr }
    | { kind: "list"; items: readonly Expr[] }
    | { kind: "record"; attributes: readonly Attribute[] }
    /** Stands where the text had no expression. The parser has reported it. */
    | { kind: "missing" }
  >;

export type ExprOf<Kind extends Expr["kind"]> = Extract<Expr, { kind: Kind }>;

/** A higher number binds more tightly. All are left-associative. */
export const PRECEDENCE: Readonly<Record<BinaryOperator | LogicalOperator, number>> = {
  "||": 1,
  "&&": 2,
  "|": 3,
  "^": 4,
  "&": 5,
  "==": 6,
  "!=": 6,
  "=?=": 6,
  "=!=": 6,
  "<": 7,
  "<=": 7,
  ">": 7,
  ">=": 7,
  "<<": 8,
  ">>": 8,
  ">>>": 8,
  "+": 9,
  "-": 9,
  "*": 10,
  "/": 10,
  "%": 10,
};

/** A literal that stands in no text. */
export function literal(value: Scalar): Expr {
  return { kind: "literal", start: 0, end: 0, value };
}

export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "literal":
    case "reference":
    case "missing":
      return [];
    case "select":
      return [expr.from];
    case "subscript":
      return [expr.from, expr.index];
    case "call":
      return expr.args;
    case "unary":
      return [expr.operand];
    case "binary":
      return [expr.left, expr.right];
    case "logical":
      return expr.operands;
    case "conditional":
      return [expr.condition, expr.whenTrue, expr.whenFalse];
    case "fallback":
      return [expr.value, expr.otherwise];
    case "group":
      return [expr.inner];
    case "list":
      return expr.items;
    case "record":
      return expr.attributes.map((attribute) => attribute.value);
  }
}

export function withoutParentheses(expr: Expr): Expr {
  let inner = expr;
  while (inner.kind === "group") inner = inner.inner;
  return inner;
}

/** `my` for `MY.Memory`. */
export function qualifierOf(expr: Expr): string | undefined {
  return expr.kind === "select" && expr.from.kind === "reference" && !expr.from.absolute
    ? expr.from.name.text.toLowerCase()
    : undefined;
}
