import type { ClassAd } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { printInStyle, printName, printScalar, type Style } from "../../classad/printer";
import { isHarmless, isSecretName, redact } from "./secrets";

/** Lists and nested ads are cleaned like the ad itself. Only a string that stands alone can hold a line break. */
const CLEAN: Style = {
  scalar: (value) => printScalar(typeof value === "string" ? onOneLine(redact(value)) : value, "old"),
  name: (text) => printName(text, "old"),
  unary: (operator, operand) => (operator === "-" ? `- ${operand}` : operator + operand),
  infix: (operator) => operator,
  sequence: ([open, close], items) => `${open ?? ""}${items.join(",")}${close ?? ""}`,
  record(attributes) {
    const kept = attributes.filter(([name, value]) => !isSecretName(name) || isHarmless(name, value));
    return `[ ${kept.map((attribute) => attribute.join(" = ")).join("; ")} ]`;
  },
};

function onOneLine(text: string): string {
  return text.replace(/[\r\n]|(?<=\\)$/g, " ");
}

/** Prints ads as `-long` does, without their secrets. */
export class AdWriter {
  /** Most attributes are the same as in the ad before. */
  private readonly latest = new Map<string, { readonly expr: Expr; readonly line: string }>();

  print(ad: ClassAd): string {
    let text = "";
    for (const [name, expr] of ad.entries()) {
      let known = this.latest.get(name);
      if (known?.expr !== expr) this.latest.set(name, (known = { expr, line: lineOf(name, expr) }));
      text += known.line;
    }
    return `${text}\n`;
  }
}

function lineOf(name: string, expr: Expr): string {
  const value =
    expr.kind === "literal" && typeof expr.value === "string"
      ? printScalar(redact(expr.value), "old")
      : printInStyle(expr, CLEAN);
  // Only the bracketed forms can spell any other name.
  const writable = /^[A-Za-z_][\w.]*$/.test(name);
  return writable && (!isSecretName(name) || isHarmless(name, value)) ? `${name} = ${value}\n` : "";
}
