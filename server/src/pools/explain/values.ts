/** Attributes and knobs as values. */
import type { ClassAd } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import { printExpression } from "../../classad/printer";
import { Scope, truthOf, type Value } from "../../classad/value";
import type { Subject } from "./facts";

type Judge = Pick<Subject, "evaluator">;

function valueOf({ evaluator }: Judge, attribute: string, my: ClassAd, target?: ClassAd): Value | undefined {
  const expr = my.lookup(attribute);
  return expr && evaluator.evaluate(expr, Scope.of(my, target));
}

/** Unlike `ClassAd.number`, this also reads one that is written as an expression. */
export function numberOf(judge: Judge, attribute: string, my: ClassAd, target?: ClassAd): number | undefined {
  const value = valueOf(judge, attribute, my, target);
  return typeof value === "bigint" || typeof value === "number" ? Number(value) : undefined;
}

/** Undefined if the ad lacks the attribute. */
export function holds(judge: Judge, attribute: string, my: ClassAd, target?: ClassAd): boolean | undefined {
  const value = valueOf(judge, attribute, my, target);
  return value === undefined ? undefined : truthOf(value) === true;
}

/** A knob's expression as a test of ads. Nothing, if it is unset or does not parse. */
export function knobTest({ evaluator }: Judge, text: string | undefined) {
  if (text === undefined) return undefined;
  const { expr, findings } = parseExpression(text);
  if (findings.length > 0) return undefined;
  const evaluate = evaluator.prepare(expr);
  return (ad: ClassAd) => truthOf(evaluate(Scope.of(ad)));
}

export function textOf(ad: ClassAd, attribute: string): string | undefined {
  const expr = ad.lookup(attribute);
  return expr && printExpression(expr);
}
