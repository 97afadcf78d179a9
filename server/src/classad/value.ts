import type { ClassAd } from "./ad";
import type { Expr } from "./ast";

export const UNDEFINED = Symbol("undefined");
export const ERROR = Symbol("error");

/** The two values that most operations pass on untouched. They are the only symbols among the values. */
export type Exceptional = typeof UNDEFINED | typeof ERROR;

/** What can be written as a literal. An integer is a `bigint` of 64 bits, and a real is a `number`. */
export type Scalar = Exceptional | boolean | bigint | number | string;

export type Value = Scalar | AbsoluteTime | RelativeTime | List | Scope;

export class AbsoluteTime {
  constructor(
    /** Since 1970. */
    readonly seconds: number,
    /** Seconds ahead of UTC. */
    readonly offset: number,
  ) {}
}

export class RelativeTime {
  constructor(readonly seconds: number) {}
}

/** An item is evaluated only when it is needed, unless a function has computed it. */
export type Item = { readonly expr: Expr } | { readonly value: Value };

export class List {
  constructor(
    readonly items: readonly Item[],
    /** Where the list was written. */
    readonly home?: Scope,
  ) {}

  static of(values: readonly Value[]): List {
    return new List(values.map((value) => ({ value })));
  }
}

/** An ad in its surroundings. It is both where names are looked up, and the value of `MY` or of a nested ad. */
export class Scope {
  constructor(
    readonly ad: ClassAd,
    /** The ad in which this one is nested. */
    readonly parent?: Scope,
    /** The other side of a match: `TARGET`, and where a bare name is looked for last. */
    public partner?: Scope,
  ) {}

  /** `my` in a match with `target`, or alone. */
  static of(my: ClassAd, target?: ClassAd): Scope {
    const scope = new Scope(my);
    if (target) scope.partner = new Scope(target, undefined, scope);
    return scope;
  }
}

export type TypeName =
  "undefined" | "error" | "boolean" | "integer" | "real" | "string" | "list" | "classad" | "abstime" | "reltime";

export function typeOf(value: Value): TypeName {
  switch (typeof value) {
    case "symbol":
      return value === UNDEFINED ? "undefined" : "error";
    case "boolean":
      return "boolean";
    case "bigint":
      return "integer";
    case "number":
      return "real";
    case "string":
      return "string";
    default:
      if (value instanceof List) return "list";
      if (value instanceof Scope) return "classad";
      return value instanceof AbsoluteTime ? "abstime" : "reltime";
  }
}

/** A value as a condition. A number counts as true unless it is zero; a string is an error. */
export function truthOf(value: Value): boolean | Exceptional {
  if (typeof value === "boolean" || typeof value === "symbol") return value;
  if (typeof value === "bigint") return value !== 0n;
  return typeof value === "number" ? value !== 0 : ERROR;
}
