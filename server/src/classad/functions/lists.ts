import { toByteString } from "../../text/bytes";
import { BINARY } from "../operators";
import { numeric } from "../operators/operands";
import { ERROR, List, Scope, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, eager, unary, valuesOf } from "./builtin";

const COMPARISONS = new Map([
  ...(["<", "<=", "==", "!=", ">=", ">"] as const).map((operator) => [operator, BINARY[operator]] as const),
  ["is", BINARY["=?="]],
  ["isnt", BINARY["=!="]],
]);

export const LISTS: Builtins = {
  size: unary((value, run) => {
    if (typeof value === "string") return BigInt(toByteString(value).length);
    if (value instanceof List) return BigInt(value.items.length);
    if (!(value instanceof Scope)) return value === UNDEFINED ? UNDEFINED : ERROR;
    const { length } = value.ad.entries();
    run.spend(length);
    return BigInt(length);
  }),
  member: membership("=="),
  identicalMember: membership("=?="),
  sum: ofNumbers(sum),
  avg: ofNumbers((numbers) => (numbers.length === 0 ? 0n : BINARY["/"](sum(numbers), numbers.length))),
  min: ofNumbers((numbers) => extreme(numbers, "<")),
  max: ofNumbers((numbers) => extreme(numbers, ">")),
  anyCompare: comparingEach(true),
  allCompare: comparingEach(false),
};

function membership(operator: "==" | "=?="): Builtin {
  return eager(([wanted = ERROR, list], run, scope) => {
    if (list === UNDEFINED || (operator === "==" && wanted === UNDEFINED)) return UNDEFINED;
    if (!(list instanceof List) || wanted instanceof List || wanted instanceof Scope) return ERROR;
    if (operator === "==" && wanted === ERROR) return ERROR;
    for (const item of valuesOf(list, run, scope)) {
      run.spendOn(wanted);
      if (BINARY[operator](item, wanted) === true) return true;
    }
    return false;
  });
}

/** Undefined items are passed over. */
function ofNumbers(summarize: (numbers: readonly Value[]) => Value): Builtin {
  return unary((list, run, scope) => {
    if (!(list instanceof List)) return list === UNDEFINED ? UNDEFINED : ERROR;
    const numbers: Value[] = [];
    for (const value of valuesOf(list, run, scope)) {
      if (value === UNDEFINED) continue;
      if (numeric(value) === undefined) return ERROR;
      numbers.push(value);
    }
    return summarize(numbers);
  });
}

function sum([first = 0n, ...rest]: readonly Value[]): Value {
  return rest.reduce((total, value) => BINARY["+"](total, value), first);
}

/** Comparing two numbers converts them to one type, and the winner keeps it. */
function extreme([first = UNDEFINED, ...rest]: readonly Value[], beats: "<" | ">"): Value {
  return rest.reduce((best, value) => {
    const winner = numeric(BINARY[beats](value, best) === true ? value : best) ?? 0n;
    return typeof best === "number" || typeof value === "number" ? Number(winner) : winner;
  }, first);
}

/** The first comparison that gives `decisive` settles it. An undefined one settles either function as false. */
function comparingEach(decisive: boolean): Builtin {
  return eager(([operator, list, value = ERROR], run, scope) => {
    if (operator === UNDEFINED) return UNDEFINED;
    const compare = typeof operator === "string" ? COMPARISONS.get(operator) : undefined;
    if (!compare) return ERROR;
    if (!(list instanceof List)) return list === UNDEFINED ? UNDEFINED : ERROR;
    for (const item of valuesOf(list, run, scope)) {
      run.spendOn(value);
      const result = compare(item, value);
      if (result !== !decisive) return result === UNDEFINED ? false : result;
    }
    return !decisive;
  });
}
