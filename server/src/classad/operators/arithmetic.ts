import type { ArithmeticOperator } from "../ast";
import { AbsoluteTime, ERROR, RelativeTime, type Value } from "../value";
import { numeric, unusable } from "./operands";

interface Cases {
  readonly integers: (a: bigint, b: bigint) => bigint | undefined;
  readonly reals?: (a: number, b: number) => number;
  readonly times?: (left: Value, right: Value) => Value | undefined;
}

const LARGEST = 2n ** 63n - 1n;

export const ARITHMETIC: Readonly<Record<ArithmeticOperator, (left: Value, right: Value) => Value>> = {
  "+": operator({
    integers: (a, b) => a + b,
    reals: (a, b) => a + b,
    times: (left, right) => shifted(left, right, 1) ?? shifted(right, left, 1),
  }),
  "-": operator({
    integers: (a, b) => a - b,
    reals: (a, b) => a - b,
    times: (left, right) =>
      left instanceof AbsoluteTime && right instanceof AbsoluteTime
        ? new RelativeTime(left.seconds - right.seconds)
        : shifted(left, right, -1),
  }),
  "*": operator({
    integers: (a, b) => a * b,
    reals: (a, b) => a * b,
    times: (left, right) => scaled(left, right, (a, b) => a * b) ?? scaled(right, left, (a, b) => a * b),
  }),
  "/": operator({
    integers: (a, b) => (b === 0n ? undefined : a / b > LARGEST ? LARGEST : a / b),
    reals: (a, b) => a / b,
    times: (left, right) => scaled(left, right, (a, b) => a / b),
  }),
  "%": operator({ integers: (a, b) => (b === 0n ? undefined : a % b) }),
};

function operator({ integers, reals, times }: Cases): (left: Value, right: Value) => Value {
  return (left, right) => {
    const a = numeric(left);
    const b = numeric(right);
    if (a === undefined || b === undefined) return times?.(left, right) ?? unusable(left, right);
    if (typeof a === "bigint" && typeof b === "bigint") {
      const result = integers(a, b);
      return result === undefined ? ERROR : BigInt.asIntN(64, result);
    }
    // Only the positive infinity is an error: -1.0 / 0 and 0.0 / 0 are values.
    const result = reals?.(Number(a), Number(b));
    return result === undefined || result === Infinity ? ERROR : result;
  };
}

function shifted(time: Value, by: Value, sign: number): Value | undefined {
  if (!(by instanceof RelativeTime)) return undefined;
  if (time instanceof RelativeTime) return new RelativeTime(time.seconds + sign * by.seconds);
  if (time instanceof AbsoluteTime) return new AbsoluteTime(time.seconds + sign * Math.trunc(by.seconds), time.offset);
  return undefined;
}

function scaled(time: Value, by: Value, apply: (seconds: number, by: number) => number): Value | undefined {
  if (!(time instanceof RelativeTime) || (typeof by !== "bigint" && typeof by !== "number")) return undefined;
  return new RelativeTime(apply(time.seconds, Number(by)));
}
