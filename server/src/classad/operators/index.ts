import type { BinaryOperator, UnaryOperator } from "../ast";
import { ERROR, RelativeTime, truthOf, type Value } from "../value";
import { ARITHMETIC } from "./arithmetic";
import { BITWISE } from "./bitwise";
import { COMPARISON, identical } from "./comparison";

export const BINARY: Readonly<Record<BinaryOperator, (left: Value, right: Value) => Value>> = {
  ...COMPARISON,
  ...ARITHMETIC,
  ...BITWISE,
  "=?=": identical,
  "=!=": (left, right) => not(identical(left, right)),
};

export const UNARY: Readonly<Record<UnaryOperator, (operand: Value) => Value>> = {
  "!": not,
  "~": (operand) => (typeof operand === "bigint" ? ~operand : refuse(operand)),
  "+": (operand) =>
    typeof operand === "bigint" || typeof operand === "number" || operand instanceof RelativeTime
      ? operand
      : refuse(operand),
  "-": (operand) => {
    if (typeof operand === "bigint") return BigInt.asIntN(64, -operand);
    if (typeof operand === "number") return -operand;
    return operand instanceof RelativeTime ? new RelativeTime(-operand.seconds) : refuse(operand);
  },
};

function not(operand: Value): Value {
  const truth = truthOf(operand);
  return typeof truth === "boolean" ? !truth : truth;
}

function refuse(operand: Value): Value {
  return typeof operand === "symbol" ? operand : ERROR;
}
