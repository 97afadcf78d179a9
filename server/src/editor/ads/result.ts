import type { Attribute } from "../../catalog/attributes";
import type { ClassAd } from "../../classad/ad";
import { childrenOf, type Expr, qualifierOf } from "../../classad/ast";
import { Evaluator } from "../../classad/evaluator";
import { printValue } from "../../classad/printer";
import type { Host } from "../../classad/run";
import { ERROR, Scope, UNDEFINED } from "../../classad/value";
import { someOf } from "../../text/wording";
import { inPlainTerms } from "./plain-terms";

interface Result {
  readonly printed: string;
  /** Its meaning, or why there is no proper value. */
  readonly remark: string | undefined;
}

const LONGEST_SHOWN = 500;
const MOST_NAMES = 5;
const NO_ATTRIBUTES = /^(?:my|target|self|parent|root|toplevel|CurrentTime)$/i;

/** What an expression comes to in an ad that has no partner. Throws `BeyondLimits`. */
export function resultIn(ad: ClassAd, expr: Expr, attribute: Attribute | undefined, host: Host): Result {
  const value = new Evaluator(host).evaluate(expr, Scope.of(ad));
  const whole = printValue(value);
  const printed = whole.length > LONGEST_SHOWN ? `${whole.slice(0, LONGEST_SHOWN)}…` : whole;
  if (value !== UNDEFINED && value !== ERROR) return { printed, remark: inPlainTerms(value, attribute, host) };
  const { absent, broken } = gapsIn(ad, expr);
  if (value === ERROR && broken.length > 0)
    return { printed, remark: `${someOf(broken, MOST_NAMES)} cannot be parsed` };
  const isExplained = value === UNDEFINED && absent.length > 0;
  return { printed, remark: isExplained ? `This ad has no ${someOf(absent, MOST_NAMES)}` : undefined };
}

/** The attributes that an expression refers to, directly or through others, and that have no value. */
function gapsIn(ad: ClassAd, root: Expr): { absent: string[]; broken: string[] } {
  const gaps = { absent: [] as string[], broken: [] as string[] };
  const seen = new Set<string>();
  // It grows as it is walked.
  const pending = [root];
  for (const node of pending) {
    const name = nameOf(node);
    if (name === undefined) {
      if (node.kind !== "record") for (const child of childrenOf(node)) pending.push(child);
    } else if (!seen.has(name.toLowerCase())) {
      seen.add(name.toLowerCase());
      const expr = ad.lookup(name);
      if (!expr) gaps.absent.push(name);
      else if (expr.kind === "missing") gaps.broken.push(name);
      else pending.push(expr);
    }
  }
  return gaps;
}

function nameOf(node: Expr): string | undefined {
  if (node.kind === "reference") return NO_ATTRIBUTES.test(node.name.text) ? undefined : node.name.text;
  if (node.kind !== "select") return undefined;
  const qualifier = qualifierOf(node);
  return qualifier === "my" ? node.name.text : qualifier === "target" ? `TARGET.${node.name.text}` : undefined;
}
