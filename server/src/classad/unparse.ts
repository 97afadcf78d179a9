/** HTCondor's own way of printing, to the space, since `string()`, `strcat()` and `unparse()` show it. */
import { exponential } from "../text/printf";
import type { Expr } from "./ast";
import { printInStyle, printScalar, printValueInStyle, type Style } from "./printer";
import { octalEscapes } from "./strings";
import type { Value } from "./value";

const INFIX: Readonly<Partial<Record<string, string>>> = { "=?=": "is", "=!=": "isnt", "? :": "?:" };

const STYLE: Style = {
  syntax: "new",
  scalar(value) {
    if (typeof value === "number" && Number.isFinite(value) && value !== 0) return exponential(value, 15).toUpperCase();
    return printScalar(value, "new").replace(/[^\0-\x7f]+/g, octalEscapes);
  },
  unary: (operator, operand) => ` ${operator}${operand}`,
  infix: (operator) => INFIX[operator] ?? operator,
  sequence: (brackets, items) => (brackets === "()" ? `(${items.join(",")})` : `{ ${items.join(",")} }`),
  record: (attributes) => `[ ${inStoredOrder(attributes).join("; ")} ]`,
};

/** `unparse()` gives lists and nested ads lines of their own. */
const SPREAD_STYLE: Style = {
  ...STYLE,
  infix: (operator) => (operator === "? :" ? "?  :" : STYLE.infix(operator)),
  sequence: (brackets, items) => (brackets === "()" ? STYLE.sequence(brackets, items) : spread("{}", items, ",", 3)),
  record: (attributes) => spread("[]", inStoredOrder(attributes), "; ", 4),
};

export function unparseValue(value: Value): string {
  return printValueInStyle(value, STYLE);
}

export function unparseSpread(expr: Expr): string {
  return printInStyle(expr, SPREAD_STYLE);
}

/** Shorter names first, and the last of two that are the same. */
function inStoredOrder(attributes: readonly (readonly [string, string])[]): string[] {
  const lines = new Map(
    attributes.map(([name, value]) => [name.toLowerCase().replaceAll("'", ""), `${name} = ${value}`]),
  );
  return [...lines].sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1)).map(([, line]) => line);
}

function spread(brackets: string, items: readonly string[], separator: string, step: number): string {
  const indent = (text: string) => text.replaceAll("\n", `\n${" ".repeat(step)}`);
  return indent(
    `\n${brackets.charAt(0)}${indent(items.map((item) => `\n${item}`).join(separator))}\n${brackets.charAt(1)}`,
  );
}
