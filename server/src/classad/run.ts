/** One evaluation: what it may ask of the world, and how much work it may do. */
import type { Release } from "../catalog/release";
import { UserError } from "../text/errors";
import type { Expr } from "./ast";
import type { Item, Scope, Value } from "./value";

export interface Host {
  readonly release: Release;
  /** Seconds since 1970. */
  now(): number;
  /** How many seconds local time is ahead of UTC at that moment. */
  utcOffset(seconds: number): number;
  /** From 0 up to 1. */
  random(): number;
}

/** A compiled expression. */
export type Code = (scope: Scope, run: Run) => Value;

/** Poolkeeper gave up where HTCondor might not have, so there is no value to report. */
export class BeyondLimits extends UserError {}

/** HTCondor abandons the evaluation, which is `error` as a whole: not even `isError()` catches it. */
export const ABANDONED = new Error("The evaluation was abandoned.");

/** HTCondor's own limit on attributes that refer to attributes. It is how a cycle ends. */
const MAX_REFERENCE_DEPTH = 400;

export const MAX_STEPS = 5_000_000;
const BYTES_A_STEP = 4;

export class Run {
  depth = 0;
  stepsLeft = MAX_STEPS;

  constructor(
    readonly host: Host,
    private readonly compile: (expr: Expr) => Code,
  ) {}

  /** Evaluates an expression that a reference or an index led to. */
  follow(expr: Expr, scope: Scope): Value {
    this.spend(1);
    if (expr.kind === "literal") return expr.value;
    if (++this.depth > MAX_REFERENCE_DEPTH) throw ABANDONED;
    this.spend((expr.end - expr.start) >> 3);
    const value = this.compile(expr)(scope, this);
    this.depth--;
    return value;
  }

  /** As `follow`, for the few places where HTCondor goes on after an abandoned evaluation. */
  attempt(expr: Expr, scope: Scope): Value | undefined {
    const { depth } = this;
    try {
      return this.follow(expr, scope);
    } catch (error) {
      if (error !== ABANDONED) throw error;
      this.depth = depth;
      return undefined;
    }
  }

  item(item: Item, scope: Scope): Value {
    if ("expr" in item) return this.follow(item.expr, scope);
    this.spend(1);
    return item.value;
  }

  spend(steps: number): void {
    if ((this.stepsLeft -= steps) >= 0) return;
    throw new BeyondLimits(
      "This takes too long to evaluate. Look for a pattern with nested repeats, such as (a+)+, " +
        "or for attributes that each use the one before twice.",
    );
  }

  /** Long strings are work too. */
  spendOn(value: Value): void {
    if (typeof value === "string") this.spend((value.length / BYTES_A_STEP) | 0);
  }
}
