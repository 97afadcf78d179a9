import type { ClassAd } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { Evaluator } from "../../classad/evaluator";
import { printValue } from "../../classad/printer";
import { BeyondLimits, type Host } from "../../classad/run";
import { ERROR, Scope, type TypeName, typeOf, type Value } from "../../classad/value";

/** What `--format json` and `--batch` print. */
export interface Answer {
  readonly type: TypeName | "syntax-error";
  readonly value?: boolean | number | string;
  readonly message?: string;
}

export interface Outcome {
  readonly value: Value;
  /** Why Poolkeeper gave up. The value is then `error`. */
  readonly message?: string;
}

export function evaluate(expr: Expr, my: ClassAd, target: ClassAd | undefined, host: Host): Outcome {
  try {
    return { value: new Evaluator(host).evaluate(expr, Scope.of(my, target)) };
  } catch (error) {
    if (error instanceof BeyondLimits) return { value: ERROR, message: error.message };
    throw error;
  }
}

export function toAnswer({ value, message }: Outcome): Answer {
  return { type: typeOf(value), value: toJson(value), message };
}

function toJson(value: Value): Answer["value"] {
  if (typeof value === "symbol") return undefined;
  if (typeof value === "bigint") return String(value);
  if (typeof value === "object") return printValue(value);
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  return Number.isNaN(value) ? "NaN" : value < 0 ? "-INF" : "INF";
}
