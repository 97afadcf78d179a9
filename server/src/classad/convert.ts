/** `int()`, `real()` and `string()`, which many other functions apply to their arguments. */
import { absoluteTimeToText, relativeTimeToText } from "./time";
import { unparseValue } from "./unparse";
import { AbsoluteTime, ERROR, type Exceptional, RelativeTime, type Value } from "./value";

const SMALLEST = -(2n ** 63n);
const LEADING_NUMBER =
  /^[ \t-\r]*([+-]?)(?:0x([\da-f]+)(?:\.([\da-f]*))?(?:p([+-]?\d+))?|(inf)|(nan)|((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?))/i;

/** The number that the text begins with, as C's `strtod` reads it. */
export function leadingNumber(text: string): number | undefined {
  const match = LEADING_NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, hex, fraction = "", power = "0", infinite, nan, decimal] = match;
  if (nan) return NaN;
  const size = hex ? parseInt(hex + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length) : Number(decimal);
  return (sign === "-" ? -1 : 1) * (infinite ? Infinity : size);
}

/** C's cast on x86-64, where whatever does not fit becomes the smallest integer. */
export function truncate(real: number): bigint {
  return Math.abs(real) < 2 ** 63 ? BigInt(Math.trunc(real)) : SMALLEST;
}

/** Many functions keep an integer argument in a C `int`. */
export function toInt32(value: bigint | number): number {
  if (typeof value === "bigint") return Number(BigInt.asIntN(32, value));
  return Math.abs(value) < 2 ** 31 ? Math.trunc(value) : -(2 ** 31);
}

export function toReal(value: Value): number | Exceptional {
  if (typeof value === "symbol") return value;
  if (typeof value === "string") return leadingNumber(value) ?? ERROR;
  if (value instanceof AbsoluteTime) return value.seconds;
  if (value instanceof RelativeTime) return Math.trunc(value.seconds);
  return typeof value === "object" ? ERROR : Number(value);
}

export function toInteger(value: Value): bigint | Exceptional {
  if (typeof value === "bigint") return value;
  const real = toReal(value);
  return typeof real === "symbol" ? real : truncate(real);
}

export function toText(value: Value): string | Exceptional {
  if (typeof value === "symbol" || typeof value === "string") return value;
  if (value instanceof AbsoluteTime) return absoluteTimeToText(value);
  if (value instanceof RelativeTime) return relativeTimeToText(Math.trunc(value.seconds));
  return unparseValue(value);
}
