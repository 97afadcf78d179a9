import { toInt32, toReal, truncate } from "../convert";
import { ABANDONED } from "../run";
import { ERROR, List, type Value } from "../value";
import { type Builtin, type Builtins, eager, unary, valuesOf } from "./builtin";

/** A real step this small counts as no step. */
const NEGLIGIBLE = 1e-8;

export const NUMBERS: Builtins = {
  floor: rounding(Math.floor),
  ceil: rounding(Math.ceil),
  ceiling: rounding(Math.ceil),
  round: rounding((real) => (Math.abs(real % 1) === 0.5 ? 2 * Math.round(real / 2) : Math.round(real))),

  pow: eager(([base = ERROR, exponent = ERROR]) => {
    const [a, b] = [toReal(base), toReal(exponent)];
    if (typeof a === "symbol" || typeof b === "symbol") return ERROR;
    // C and JavaScript disagree on these.
    const power = a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b;
    // HTCondor adds a half and cuts, so a negative power of integers is one too large.
    return typeof base === "bigint" && typeof exponent === "bigint" && b >= 0 ? truncate(power + 0.5) : power;
  }),

  quantize: eager(([value = ERROR, steps = ERROR], run, scope) => {
    const real = toReal(value);
    if (typeof real === "symbol") return ERROR;
    if (!(steps instanceof List)) return roundUp(value, real, steps);
    let last: Value = 0;
    for (last of valuesOf(steps, run, scope)) {
      const size = toReal(last);
      if (typeof size === "symbol") return ERROR;
      if (size >= real) return last;
    }
    return roundUp(value, real, last);
  }),

  random: eager(([limit = 1], run) => {
    if (typeof limit !== "bigint" && typeof limit !== "number") return ERROR;
    const size = typeof limit === "bigint" ? toInt32(limit) : limit;
    if (size <= 0) throw ABANDONED;
    const drawn = size * run.host.random();
    return typeof limit === "bigint" ? truncate(drawn) : drawn;
  }),
};

/** Unlike `int()`, these turn undefined into an error. */
function rounding(round: (real: number) => number): Builtin {
  return unary((value) => {
    if (typeof value === "bigint") return value;
    const real = toReal(value);
    return typeof real === "symbol" ? ERROR : truncate(round(real));
  });
}

function roundUp(value: Value, real: number, step: Value): Value {
  const size = toReal(step);
  if (typeof size === "symbol") return ERROR;
  if (Math.abs(size) <= NEGLIGIBLE) return value;
  if (typeof value !== "bigint" || typeof step !== "bigint") return Math.ceil(real / size) * size;
  return BigInt.asIntN(64, (BigInt.asIntN(64, value + step - 1n) / step) * step);
}
