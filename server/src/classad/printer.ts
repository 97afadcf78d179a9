import { UserError } from "../text/errors";
import type { Expr } from "./ast";
import { isReservedWord } from "./lexer";
import { fitsOldSyntax, type Syntax, writeString } from "./strings";
import { ERROR, type Scalar, UNDEFINED } from "./value";

/** The one way in which text from users or ads gets into an expression. */
export function quoteString(text: string, syntax: Syntax = "old"): string {
  if (syntax === "old" ? !fitsOldSyntax(text) : text.includes("\0")) {
    const cause = "it holds a line break or a zero byte, or ends in a backslash";
    throw new UserError(`HTCondor cannot be given ${JSON.stringify(text)} as a string: ${cause}. Reword it.`);
  }
  return writeString(text, syntax, '"');
}

/** Prints on one line, with the parentheses that were written. Parsing the result gives the same tree. */
export function printExpression(expr: Expr, syntax: Syntax = "old"): string {
  const print = (child: Expr) => printExpression(child, syntax);
  switch (expr.kind) {
    case "literal":
      return printScalar(expr.value, syntax);
    case "reference":
      return (expr.absolute ? "." : "") + printName(expr.name.text, syntax);
    case "select": {
      // `1.a` would be read as a broken number.
      const from = print(expr.from);
      return `${from}${/\b\d+$/.test(from) ? " " : ""}.${printName(expr.name.text, syntax)}`;
    }
    case "subscript":
      return `${print(expr.from)}[${print(expr.index)}]`;
    case "call":
      return `${printName(expr.name.text, syntax)}(${expr.args.map(print).join(", ")})`;
    case "unary": {
      // `-1` would be read as one literal.
      const operand = print(expr.operand);
      return expr.operator === "-" && /^\d/.test(operand) ? `- ${operand}` : expr.operator + operand;
    }
    case "binary":
      return `${print(expr.left)} ${expr.operator} ${print(expr.right)}`;
    case "logical":
      return expr.operands.map(print).join(` ${expr.operator} `);
    case "conditional":
      return `${print(expr.condition)} ? ${print(expr.whenTrue)} : ${print(expr.whenFalse)}`;
    case "fallback":
      return `${print(expr.value)} ${expr.tight ? "?:" : "? :"} ${print(expr.otherwise)}`;
    case "group":
      return `(${print(expr.inner)})`;
    case "list":
      return `{${expr.items.map(print).join(", ")}}`;
    case "record":
      return `[${expr.attributes.map(({ name, value }) => `${printName(name.text, syntax)} = ${print(value)}`).join("; ")}]`;
    case "missing":
      return "error";
  }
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

function printName(name: string, syntax: Syntax): string {
  return /^[A-Za-z_]\w*$/.test(name) && !isReservedWord(name) ? name : writeString(name, syntax, "'");
}
