import type { BitwiseOperator } from "../ast";
import type { Value } from "../value";
import { unusable } from "./operands";

/** The processor takes only the low six bits of a shift's count, and HTCondor leaves that to it. */
const count = (bits: bigint) => bits & 63n;

export const BITWISE: Readonly<Record<BitwiseOperator, (left: Value, right: Value) => Value>> = {
  "|": operator((a, b) => a | b),
  "^": operator((a, b) => a ^ b),
  "&": operator((a, b) => a & b),
  "<<": operator((a, b) => a << count(b)),
  ">>": operator((a, b) => a >> (a >= 0n ? count(b) : b < 0n ? 0n : b)),
  ">>>": operator((a, b) => (a >= 0n ? a >> count(b) : BigInt.asUintN(64, a) >> (1n + count(b - 1n)))),
};

function operator(apply: (a: bigint, b: bigint) => bigint): (left: Value, right: Value) => Value {
  return (left, right) =>
    typeof left === "bigint" && typeof right === "bigint"
      ? BigInt.asIntN(64, apply(left, right))
      : unusable(left, right);
}
