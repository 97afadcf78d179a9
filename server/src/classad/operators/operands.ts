import { ERROR, type Exceptional, UNDEFINED, type Value } from "../value";

/** What an operator gives for operands that it cannot work on. Error beats undefined, which beats a wrong type. */
export function unusable(left: Value, right: Value): Exceptional {
  return left !== ERROR && right !== ERROR && (left === UNDEFINED || right === UNDEFINED) ? UNDEFINED : ERROR;
}

/** In arithmetic and comparisons a boolean is the integer 0 or 1. */
export function numeric(value: Value): bigint | number | undefined {
  if (typeof value === "bigint" || typeof value === "number") return value;
  return typeof value === "boolean" ? BigInt(value) : undefined;
}
