import type { Expr, ExprOf } from "../ast";
import { toText } from "../convert";
import type { Code, Run } from "../run";
import { ERROR, type Exceptional, type List, type Scope, UNDEFINED, type Value } from "../value";

/** Compiles a call. The number of arguments has been checked against the catalogue. */
export type Builtin = (call: ExprOf<"call">, compile: (expr: Expr) => Code) => Code;

export type Builtins = Readonly<Record<string, Builtin>>;

/** A function of its arguments' values. An argument that was left out is JavaScript's `undefined`. */
export function eager(apply: (args: readonly Value[], run: Run, scope: Scope) => Value): Builtin {
  return ({ args }, compile) => {
    const codes = args.map(compile);
    return (scope, run) => {
      const values = codes.map((code) => code(scope, run));
      for (const value of values) run.spendOn(value);
      const result = apply(values, run, scope);
      run.spendOn(result);
      return result;
    };
  };
}

export function unary(apply: (value: Value, run: Run, scope: Scope) => Value): Builtin {
  return eager(([value = ERROR], run, scope) => apply(value, run, scope));
}

/** A function of strings. Anything else is an error, and so is undefined unless `passUndefined` is set. */
export function ofStrings(
  apply: (args: readonly string[], run: Run) => Value,
  { passUndefined = false } = {},
): Builtin {
  return eager((args, run) => {
    if (args.every((arg) => typeof arg === "string")) return apply(args, run);
    return passUndefined ? (exceptionalIn(args) ?? ERROR) : ERROR;
  });
}

export function exceptionalIn(values: readonly Value[]): Exceptional | undefined {
  return values.includes(ERROR) ? ERROR : values.includes(UNDEFINED) ? UNDEFINED : undefined;
}

/** Evaluates items as they are asked for. Unlike a subscript, a function does so in the scope of its call. */
export function* valuesOf(list: List, run: Run, scope: Scope): Generator<Value, void> {
  for (const item of list.items) {
    const value = run.item(item, scope);
    run.spendOn(value);
    yield value;
  }
}

/** Makes strings of values. Each is paid for before the next is made, as a short name can stand for a large ad. */
export function textsOf(values: readonly Value[], run: Run): (string | Exceptional)[] {
  return values.map((value) => {
    const text = toText(value);
    if (typeof value === "object") run.spendOn(text);
    return text;
  });
}
