import { UserError } from "../text/errors";
import type { Expr, Name, UnaryOperator } from "./ast";
import { isReservedWord } from "./lexer";
import { BeyondLimits } from "./run";
import { fitsOldSyntax, type Syntax, writeString } from "./strings";
import { absoluteTimeToText, relativeTimeToText } from "./time";
import { AbsoluteTime, ERROR, type Item, List, RelativeTime, type Scalar, Scope, UNDEFINED, type Value } from "./value";

/** The one way in which text from users or ads gets into an expression. */
export function quoteString(text: string, syntax: Syntax = "old"): string {
  if (syntax === "old" ? !fitsOldSyntax(text) : text.includes("\0")) {
    const cause = "it holds a line break or a zero byte, or ends in a backslash";
    throw new UserError(`HTCondor cannot be given ${JSON.stringify(text)} as a string: ${cause}. Reword it.`);
  }
  return writeString(text, syntax, '"');
}

/** The choices in which ways of printing differ. */
export interface Style {
  scalar(value: Scalar): string;
  name(text: string): string;
  unary(operator: UnaryOperator, operand: string): string;
  infix(operator: string): string;
  sequence(brackets: "()" | "{}", items: readonly string[]): string;
  record(attributes: readonly (readonly [name: string, value: string])[]): string;
}

/** A computed list can hold one large value many times, at little cost until it is printed. */
const LONGEST_LIST = 10_000_000;

const STYLES = { old: ownStyle("old"), new: ownStyle("new") };

function ownStyle(syntax: Syntax): Style {
  return {
    scalar: (value) => printScalar(value, syntax),
    name: (text) => printName(text, syntax),
    // `-1` would be read as one literal.
    unary: (operator, operand) => (operator === "-" && /^\d/.test(operand) ? `- ${operand}` : operator + operand),
    infix: (operator) => operator,
    sequence: (brackets, items) => brackets.charAt(0) + items.join(", ") + brackets.charAt(1),
    record: (attributes) => `[${attributes.map(([name, value]) => `${name} = ${value}`).join("; ")}]`,
  };
}

/** Prints on one line, with the parentheses that were written. Parsing the result gives the same tree. */
export function printExpression(expr: Expr, syntax: Syntax = "old"): string {
  return printInStyle(expr, STYLES[syntax]);
}

/** Prints an expression that has the value. */
export function printValue(value: Value, syntax: Syntax = "new"): string {
  return printValueInStyle(value, STYLES[syntax]);
}

export function printInStyle(expr: Expr, style: Style): string {
  const print = (child: Expr) => printInStyle(child, style);
  const name = ({ text }: Name) => style.name(text);
  switch (expr.kind) {
    case "literal":
      return style.scalar(expr.value);
    case "reference":
      return (expr.absolute ? "." : "") + name(expr.name);
    case "select": {
      // `1.a` would be read as a broken number.
      const from = print(expr.from);
      return `${from}${/\b\d+$/.test(from.slice(-30)) ? " " : ""}.${name(expr.name)}`;
    }
    case "subscript":
      return `${print(expr.from)}[${print(expr.index)}]`;
    case "call":
      return name(expr.name) + style.sequence("()", expr.args.map(print));
    case "unary":
      return style.unary(expr.operator, print(expr.operand));
    case "binary":
      return `${print(expr.left)} ${style.infix(expr.operator)} ${print(expr.right)}`;
    case "logical":
      return expr.operands.map(print).join(` ${expr.operator} `);
    case "conditional":
      return `${print(expr.condition)} ? ${print(expr.whenTrue)} : ${print(expr.whenFalse)}`;
    case "fallback":
      return `${print(expr.value)} ${style.infix(expr.tight ? "?:" : "? :")} ${print(expr.otherwise)}`;
    case "group":
      return `(${print(expr.inner)})`;
    case "list":
      return style.sequence("{}", expr.items.map(print));
    case "record":
      return style.record(expr.attributes.map((attribute) => [name(attribute.name), print(attribute.value)]));
    case "missing":
      return "error";
  }
}

export function printValueInStyle(value: Value, style: Style): string {
  if (value instanceof AbsoluteTime) return `absTime("${absoluteTimeToText(value)}")`;
  if (value instanceof RelativeTime) return `relTime("${relativeTimeToText(value.seconds)}")`;
  if (value instanceof Scope) {
    return style.record(value.ad.entries().map(([name, expr]) => [style.name(name), printInStyle(expr, style)]));
  }
  if (!(value instanceof List)) return style.scalar(value);
  let length = 0;
  function print(item: Item): string {
    const text = "expr" in item ? printInStyle(item.expr, style) : printValueInStyle(item.value, style);
    if ((length += text.length) > LONGEST_LIST) throw new BeyondLimits("This list is too long to print. Shorten it.");
    return text;
  }
  return style.sequence("{}", value.items.map(print));
}

export function printScalar(value: Scalar, syntax: Syntax): string {
  if (value === UNDEFINED) return "undefined";
  if (value === ERROR) return "error";
  if (typeof value === "string") return writeString(value, syntax, '"');
  if (typeof value !== "number") return String(value);
  if (!Number.isFinite(value)) return `real("${Number.isNaN(value) ? "NaN" : value < 0 ? "-INF" : "INF"}")`;
  const digits = Object.is(value, -0) ? "-0" : String(value);
  return /[.e]/.test(digits) ? digits : `${digits}.0`;
}

export function printName(name: string, syntax: Syntax): string {
  return /^[A-Za-z_]\w*$/.test(name) && !isReservedWord(name) ? name : writeString(name, syntax, "'");
}
