import type { Expr } from "./ast";
import { printExpression, printName } from "./printer";
import type { Syntax } from "./strings";

const INDENT = "  ";

/** Prints what does not fit in `width` columns with a clause, a branch or an item on each line. */
export function layOut(expr: Expr, width: number, syntax: Syntax = "old"): string {
  const flat = printExpression(expr, syntax);
  if (flat.length <= width) return flat;
  const same = (child: Expr) => layOut(child, width, syntax);
  const inner = (child: Expr) => layOut(child, width - INDENT.length, syntax);
  const branch = (mark: string, child: Expr) => indent(`\n${mark} ${inner(child)}`);
  switch (expr.kind) {
    case "logical":
      return expr.operands.map((operand) => layOut(operand, width - 3, syntax)).join(` ${expr.operator}\n`);
    case "group":
      return enclose("(", inner(expr.inner), ")");
    case "unary":
      return expr.operand.kind === "literal" ? flat : expr.operator + same(expr.operand);
    case "binary":
      return `${same(expr.left)} ${expr.operator}${indent(`\n${inner(expr.right)}`)}`;
    case "conditional":
      return same(expr.condition) + branch("?", expr.whenTrue) + branch(":", expr.whenFalse);
    case "call":
      return enclose(`${printName(expr.name.text, syntax)}(`, expr.args.map(inner).join(",\n"), ")");
    case "list":
      return enclose("{", expr.items.map(inner).join(",\n"), "}");
    case "record": {
      const lines = expr.attributes.map(({ name, value }) => `${printName(name.text, syntax)} = ${inner(value)}`);
      return enclose("[", lines.join(";\n"), "]");
    }
    default:
      return flat;
  }
}

function enclose(open: string, body: string, close: string): string {
  return `${open}${indent(`\n${body}`)}\n${close}`;
}

export function indent(text: string, by = INDENT): string {
  return text.replaceAll("\n", `\n${by}`);
}
