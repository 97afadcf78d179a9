import type { Expr } from "./ast";
import { compile } from "./compile";
import { type Binding, bindingOf } from "./lookup";
import { ABANDONED, BeyondLimits, type Code, type Host, MAX_STEPS, Run } from "./run";
import { ERROR, type Scope, type Value } from "./value";

/** Each evaluation earns this much, so that many of them cannot each take nearly the most. */
const STEPS_EARNED = 5000;

/** Evaluates expressions as HTCondor does. Throws `BeyondLimits` for what would take too much time or memory. */
export class Evaluator {
  private readonly run: Run;

  constructor(host: Host) {
    this.run = new Run(host, compile);
  }

  evaluate(expr: Expr, scope: Scope): Value {
    return expr.kind === "literal" ? expr.value : this.prepare(expr)(scope);
  }

  /** For an expression that is evaluated in many scopes. */
  prepare(expr: Expr): (scope: Scope) => Value {
    const code = compile(expr);
    return (scope) => this.execute(code, scope);
  }

  bindingOf(reference: Expr, scope: Scope): Binding | undefined {
    try {
      return bindingOf(reference, scope, this.fresh());
    } catch (error) {
      throw asLimit(error);
    }
  }

  private execute(code: Code, scope: Scope): Value {
    try {
      return code(scope, this.fresh());
    } catch (error) {
      if (error === ABANDONED) return ERROR;
      throw asLimit(error);
    }
  }

  private fresh(): Run {
    const { run } = this;
    run.depth = 0;
    run.stepsLeft = Math.min(MAX_STEPS, run.stepsLeft + STEPS_EARNED);
    return run;
  }
}

/** A RangeError is the end of the stack, or of the longest string. */
function asLimit(error: unknown): unknown {
  return error instanceof RangeError
    ? new BeyondLimits("This is too deep or too large to evaluate. Simplify it.")
    : error;
}
