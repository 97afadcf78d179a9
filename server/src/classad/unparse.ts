/** HTCondor's own way of printing, to the space, since `string()`, `strcat()` and `unparse()` show it. */
import { exponential } from "../text/printf";
import type { Expr } from "./ast";
import { printInStyle, printName, printScalar, printValueInStyle, type Style } from "./printer";
import type { Run } from "./run";
import { octalEscapes } from "./strings";
import type { Value } from "./value";

const INFIX: Readonly<Partial<Record<string, string>>> = { "=?=": "is", "=!=": "isnt", "? :": "?:" };

const STYLE: Style = {
  name: (text) => (text.toLowerCase() === "parent" ? `'${text}'` : printName(text, "new")),
  scalar(value) {
    if (typeof value === "number" && Number.isFinite(value) && value !== 0) return exponential(value, 15).toUpperCase();
    return printScalar(value, "new").replace(/[^\0-\x7f]+/g, octalEscapes);
  },
  unary: (operator, operand) => ` ${operator}${operand}`,
  infix: (operator) => INFIX[operator] ?? operator,
  sequence: (brackets, items) => (brackets === "()" ? `(${items.join(",")})` : `{ ${items.join(",")} }`),
  record: (attributes) => `[ ${inStoredOrder(attributes).join("; ")} ]`,
};

export function unparseValue(value: Value): string {
  return printValueInStyle(value, STYLE);
}

/** `unparse()` gives lists and nested ads lines of their own. Each level indents all within it, and pays for that. */
export function unparseSpread(expr: Expr, run: Run): string {
  function paid(text: string): string {
    run.spendOn(text);
    return text;
  }
  return printInStyle(expr, {
    ...STYLE,
    infix: (operator) => (operator === "? :" ? "?  :" : STYLE.infix(operator)),
    sequence: (brackets, items) =>
      brackets === "()" ? STYLE.sequence(brackets, items) : paid(spread("{}", items, ",", 3)),
    record: (attributes) => paid(spread("[]", inStoredOrder(attributes), "; ", 4)),
  });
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
