/** Turns a tree into closures, once. Equal expressions in a dump are one tree, so they are compiled once too. */
import { ClassAd, Key } from "./ad";
import { type Expr, type ExprOf, qualifierOf } from "./ast";
import { compileCall } from "./functions";
import { Finder, rootOf } from "./lookup";
import { BINARY, UNARY } from "./operators";
import type { Code, Run } from "./run";
import { ERROR, List, Scope, truthOf, UNDEFINED, type Value } from "./value";

const compiled = new WeakMap<Expr, Code>();

export function compile(expr: Expr): Code {
  let code = compiled.get(expr);
  if (!code) compiled.set(expr, (code = build(expr)));
  return code;
}

function build(expr: Expr): Code {
  switch (expr.kind) {
    case "literal":
      return constant(expr.value);
    case "missing":
      return () => ERROR;
    case "group":
      return build(expr.inner);
    case "reference":
      return reference(expr);
    case "select":
      return select(expr);
    case "subscript": {
      const [from, index] = [build(expr.from), build(expr.index)];
      return (scope, run) => subscript(from(scope, run), index(scope, run), scope, run);
    }
    case "call":
      return compileCall(expr, build);
    case "unary": {
      const [apply, operand] = [UNARY[expr.operator], build(expr.operand)];
      return (scope, run) => apply(operand(scope, run));
    }
    case "binary": {
      const [apply, left, right] = [BINARY[expr.operator], build(expr.left), build(expr.right)];
      return (scope, run) => {
        const a = left(scope, run);
        const b = right(scope, run);
        run.spendOn(a);
        run.spendOn(b);
        return apply(a, b);
      };
    }
    case "logical":
      return logical(expr.operands.map(build), expr.operator === "||");
    case "conditional": {
      const [condition, whenTrue, whenFalse] = [build(expr.condition), build(expr.whenTrue), build(expr.whenFalse)];
      return (scope, run) => {
        const truth = truthOf(condition(scope, run));
        return typeof truth === "symbol" ? truth : (truth ? whenTrue : whenFalse)(scope, run);
      };
    }
    case "fallback": {
      const [first, otherwise] = [build(expr.value), build(expr.otherwise)];
      return (scope, run) => {
        const value = first(scope, run);
        return value === UNDEFINED ? otherwise(scope, run) : value;
      };
    }
    case "list": {
      const items = expr.items.map((item) => ({ expr: item }));
      return (scope) => new List(items, scope);
    }
    case "record": {
      const ad = ClassAd.fromRecord(expr);
      return (scope) => new Scope(ad, scope);
    }
  }
}

function constant(value: Value): Code {
  return () => value;
}

function reference({ name, absolute }: ExprOf<"reference">): Code {
  const finder = new Finder(name.text);
  if (absolute) return (scope, run) => finder.find(rootOf(scope), run) ?? UNDEFINED;
  return (scope, run) => finder.find(scope, run) ?? (scope.partner && finder.find(scope.partner, run)) ?? UNDEFINED;
}

function select(expr: ExprOf<"select">): Code {
  const from = build(expr.from);
  const finder = new Finder(expr.name.text);
  function selectFrom(value: Value, scope: Scope, run: Run): Value {
    if (value instanceof Scope) return finder.find(value, run) ?? UNDEFINED;
    if (value instanceof List) {
      return new List(
        value.items.map((item) => ({ value: selectFrom(run.item(item, scope), scope, run) })),
        scope,
      );
    }
    return value === UNDEFINED ? UNDEFINED : ERROR;
  }
  const general: Code = (scope, run) => selectFrom(from(scope, run), scope, run);

  // `MY.x` and `TARGET.x` are most of what a match evaluates, so they go straight to their ad.
  const side = new Key(qualifierOf(expr) ?? "");
  if (side.name !== "my" && side.name !== "target") return general;
  const own = side.name === "my";
  return (scope, run) => {
    if (scope.parent || scope.ad.get(side)) return general(scope, run);
    const start = own ? scope : scope.partner;
    return (start && finder.find(start, run)) ?? UNDEFINED;
  };
}

function subscript(from: Value, index: Value, scope: Scope, run: Run): Value {
  if (from === ERROR || index === ERROR) return ERROR;
  if (from === UNDEFINED || index === UNDEFINED) return UNDEFINED;
  if (from instanceof Scope && typeof index === "string") {
    const expr = from.ad.lookup(index);
    return expr ? run.follow(expr, from) : UNDEFINED;
  }
  if (!(from instanceof List) || typeof index !== "bigint") return ERROR;
  const item = from.items[Number(BigInt.asIntN(32, index))];
  if (!item) return ERROR;
  return "expr" in item ? (run.attempt(item.expr, from.home ?? scope) ?? ERROR) : item.value;
}

/** `decisive` settles it (true for `||`, false for `&&`), even after an undefined operand. So does an error. */
function logical(operands: readonly Code[], decisive: boolean): Code {
  return (scope, run) => {
    let result: Value = !decisive;
    for (const operand of operands) {
      const truth = truthOf(operand(scope, run));
      if (truth === decisive || truth === ERROR) return truth;
      if (truth === UNDEFINED) result = UNDEFINED;
    }
    return result;
  };
}
