/** Values as daemons read them: a plain literal, or else a ClassAd expression that needs no ad. */
import { ClassAd } from "../classad/ad";
import { truncate } from "../classad/convert";
import { Evaluator } from "../classad/evaluator";
import { numeric } from "../classad/operators/operands";
import { parseExpression } from "../classad/parser";
import { BeyondLimits, type Host } from "../classad/run";
import { ERROR, Scope, truthOf, type Value } from "../classad/value";

const LARGEST = 2n ** 63n - 1n;

/** Nothing, if the text is no expression. */
export function evaluateAlone(text: string, host: Host): Value | undefined {
  const { expr, findings } = parseExpression(text, { release: host.release });
  try {
    return findings.length > 0 ? undefined : new Evaluator(host).evaluate(expr, Scope.of(ClassAd.from([])));
  } catch (error) {
    if (error instanceof BeyondLimits) return ERROR;
    throw error;
  }
}

export function asInteger(text: string, host: Host): bigint | undefined {
  if (/^\s*[+-]?\d{1,100}\s*$/.test(text)) {
    const value = BigInt(text.trim().replace("+", ""));
    return value > LARGEST ? LARGEST : value < ~LARGEST ? ~LARGEST : value;
  }
  const value = numeric(evaluateAlone(text, host) ?? ERROR);
  return typeof value === "number" ? truncate(value) : value;
}

export function asReal(text: string, host: Host): number | undefined {
  if (/^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i.test(text)) return Number(text);
  const value = numeric(evaluateAlone(text, host) ?? ERROR);
  return value === undefined ? undefined : Number(value);
}

export function asBoolean(text: string, host: Host): boolean | undefined {
  const truth = truthOf(evaluateAlone(text, host) ?? ERROR);
  return typeof truth === "boolean" ? truth : undefined;
}
