/** An attribute and its new value, as the user typed them. */
import type { ClassAd } from "../../../classad/ad";
import type { Expr } from "../../../classad/ast";
import { parseExpression } from "../../../classad/parser";
import { printInStyle, printName, printScalar, type Style } from "../../../classad/printer";
import { findAttribute } from "../../../catalog/attributes";
import { KIB, MIB, parseSize } from "../../../submit/sizes";
import { UserError } from "../../../text/errors";
import { checkText } from "./typed-text";

/** HTCondor's SYSTEM_IMMUTABLE_JOB_ATTRS and SYSTEM_SECURE_JOB_ATTRS. A site's own show only when the schedd refuses. */
const FIXED =
  /^(?:Owner|User|OsUser|ClusterId|ProcId|MyType|TargetType|TotalSubmitProcs|AuthToken(?:Subject|Issuer|Groups|Id|Scopes|Project)|x509UserProxy(?:Subject|Email|VOName|FirstFQAN|FQAN))$/i;
const BYTES_IN = new Map(Object.entries({ bytes: 1, KiB: KIB, MiB: MIB }));

/** Leaves out what HTCondor changes when it stores an expression: spaces, the order in an ad, a real's last digits. */
const CANONICAL: Style = {
  scalar: (value) => (typeof value === "number" ? value.toExponential(12) : printScalar(value, "new")),
  name: (text) => text.toLowerCase(),
  unary: (operator, operand) => operator + operand,
  infix: (operator) => operator.replace(" ", ""),
  sequence: (brackets, items) => brackets.charAt(0) + items.join() + brackets.charAt(1),
  record: (attributes) =>
    `[${attributes
      .map((pair) => pair.join("="))
      .sort()
      .join(";")}]`,
};

/** Throws for what the schedd would refuse, or should. */
export function parseAssignment(attribute: string, value: string): Expr {
  if (printName(attribute, "old") !== attribute) {
    throw new UserError(
      `"${attribute}" is no attribute's name. Use letters, digits and underscores, as in RequestMemory.`,
    );
  }
  if (FIXED.test(attribute)) {
    throw new UserError(`HTCondor protects ${attribute}: nobody may edit it. Submit a new job instead.`);
  }
  if (attribute.toLowerCase() === "jobuniverse") {
    throw new UserError(
      "Newer releases of HTCondor protect JobUniverse, and condor_submit sets much else by it. Submit a new job instead.",
    );
  }
  // The schedd takes any number, and stops or starts nothing to go with it.
  if (attribute.toLowerCase() === "jobstatus") {
    throw new UserError(
      "Editing JobStatus would leave a job in a state that it is not in. Hold, release or remove it.",
    );
  }
  checkText(value, "value");
  const { expr, findings } = parseExpression(value);
  const [problem] = findings;
  if (!problem) return expr;
  const cure = sizeInUnits(attribute, value) ?? `${problem.message} If it is text, put it in double quotes.`;
  throw new UserError(`The value is not a ClassAd expression. ${cure}`);
}

function sizeInUnits(attribute: string, value: string): string | undefined {
  const unit = findAttribute("job", attribute)?.unit ?? "";
  const base = BYTES_IN.get(unit);
  const { amount } = parseSize(value, base ?? 1);
  if (amount === undefined) return undefined;
  const cure = base === undefined ? "Write a plain number." : `${attribute} counts ${unit}, so write ${amount}.`;
  return `Only submit files know units. ${cure}`;
}

export function warningsAbout(attribute: string, expr: Expr, ads: readonly ClassAd[]): string[] {
  const isKnown = (name: string) => findAttribute("job", name) !== undefined || ads.some((ad) => ad.lookup(name));
  const warnings: string[] = [];
  if (!isKnown(attribute)) {
    const meant = findAttribute("job", attribute.replaceAll("_", ""))?.name;
    warnings.push(`${attribute} is new, and not one of HTCondor's own.${meant ? ` Did you mean ${meant}?` : ""}`);
  }
  if (expr.kind === "reference") {
    const word = expr.name.text;
    const result = isKnown(word) ? "" : ", which these jobs do not have";
    warnings.push(
      `${word} is stored as a reference to an attribute${result}. For a string, write "${word}" with the quotes.`,
    );
  }
  return warnings;
}

export function sameExpression(a: Expr, b: Expr): boolean {
  return printInStyle(a, CANONICAL) === printInStyle(b, CANONICAL);
}
