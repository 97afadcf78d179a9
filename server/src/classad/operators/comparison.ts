import { lowerAscii, toByteString } from "../../text/bytes";
import type { ComparisonOperator } from "../ast";
import { AbsoluteTime, ERROR, RelativeTime, typeOf, type Value } from "../value";
import { numeric, unusable } from "./operands";

// Matching spends its time here, so each operator has its commonest cases written out.
export const COMPARISON: Readonly<Record<ComparisonOperator, (left: Value, right: Value) => Value>> = {
  "==": (a, b) =>
    typeof a === "string" && typeof b === "string" ? sameText(a, b) : compare(a, b, (sign) => sign === 0),
  "!=": (a, b) =>
    typeof a === "string" && typeof b === "string" ? !sameText(a, b) : compare(a, b, (sign) => sign !== 0),
  "<": (a, b) => (typeof a === "bigint" && typeof b === "bigint" ? a < b : compare(a, b, (sign) => sign < 0)),
  "<=": (a, b) => (typeof a === "bigint" && typeof b === "bigint" ? a <= b : compare(a, b, (sign) => sign <= 0)),
  ">": (a, b) => (typeof a === "bigint" && typeof b === "bigint" ? a > b : compare(a, b, (sign) => sign > 0)),
  ">=": (a, b) => (typeof a === "bigint" && typeof b === "bigint" ? a >= b : compare(a, b, (sign) => sign >= 0)),
};

function compare(left: Value, right: Value, holds: (sign: number) => boolean): Value {
  const sign = order(left, right);
  return sign === undefined ? unusable(left, right) : holds(sign);
}

function sameText(a: string, b: string): boolean {
  return a.length === b.length && (a === b || lowerAscii(a) === lowerAscii(b));
}

/** -1, 0 or 1; NaN if one is; nothing if they cannot be compared. */
function order(left: Value, right: Value): number | undefined {
  if (typeof left === "string") return typeof right === "string" ? compareIgnoringCase(left, right) : undefined;
  const a = numeric(left);
  const b = numeric(right);
  if (typeof a === "bigint" && typeof b === "bigint") return a < b ? -1 : a > b ? 1 : 0;
  if (a !== undefined && b !== undefined) return compareReals(Number(a), Number(b));
  if (left instanceof AbsoluteTime && right instanceof AbsoluteTime) return compareReals(left.seconds, right.seconds);
  if (left instanceof RelativeTime && right instanceof RelativeTime) return compareReals(left.seconds, right.seconds);
  return undefined;
}

function compareReals(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : a === b ? 0 : NaN;
}

export function compareStrings(left: string, right: string): number {
  return left === right ? 0 : toByteString(left) < toByteString(right) ? -1 : 1;
}

export function compareIgnoringCase(left: string, right: string): number {
  return left === right ? 0 : compareStrings(lowerAscii(left), lowerAscii(right));
}

/** `=?=`: the same type and the same value, with case. Never undefined. */
export function identical(left: Value, right: Value): boolean | typeof ERROR {
  if (typeof left !== "object" || typeof right !== "object") return left === right;
  if (left instanceof AbsoluteTime && right instanceof AbsoluteTime) {
    return left.seconds === right.seconds && left.offset === right.offset;
  }
  if (left instanceof RelativeTime && right instanceof RelativeTime) return left.seconds === right.seconds;
  if (typeOf(left) !== typeOf(right)) return false;
  // To HTCondor, a list that was written out and one that a function made are of different types.
  return "items" in left && "items" in right && !left.home !== !right.home ? false : ERROR;
}
