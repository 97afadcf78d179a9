/** What the judges of the several policies share. */
import type { ClassAd, Entry } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import type { Host } from "../../classad/run";
import type { Syntax } from "../../classad/strings";
import { type Exceptional, type Scope, truthOf, UNDEFINED } from "../../classad/value";
import { hasUnknown } from "../../macro/unknown";
import type { WholePool } from "../whole-pool";
import type { Knobs } from "./knobs";
import type { Policy } from "./policies";
import type { Running } from "./running";

export interface QueuedJob {
  readonly schedd: string;
  readonly ad: ClassAd;
}

export interface Verdict {
  /** `later` is for a running job that the new value reaches only once it has left its slot. */
  readonly effect: "yes" | "later" | "no" | "untold";
  readonly remark?: string;
}

/** A job that the policy does not look at has none. */
export type Verdicts = Map<QueuedJob, Verdict>;

export const [YES, NO]: readonly [Verdict, Verdict] = [{ effect: "yes" }, { effect: "no" }];

/** One policy under one set of values. */
export interface Trial {
  readonly policy: Policy;
  readonly pool: WholePool;
  readonly jobs: readonly QueuedJob[];
  readonly running: Running;
  readonly expressions: Expressions;
  /** The values to judge by, given what a daemon runs. Nothing, if they are not known. */
  readonly knobsFrom: (running: Knobs | undefined) => Knobs | undefined;
  /** What the daemon's ad would gain. */
  readonly attributes: readonly Entry[];
  /** To be awaited often. It lets other work in, and rejects once the answer is no longer wanted. */
  readonly pause: () => Promise<void> | undefined;
}

export type Truth = boolean | Exceptional;

export function verdictOf(truth: Truth): Verdict {
  if (typeof truth === "boolean") return truth ? YES : NO;
  return { effect: "no", remark: `${truth === UNDEFINED ? "undefined" : "an error"}, which counts as false` };
}

export const NOT_KNOWN: Verdict = { effect: "untold", remark: "what its daemon runs is not known" };

/** Parses each text once, however many daemons have it. */
export class Expressions {
  readonly evaluator: Evaluator;
  private readonly parsed = new Map<string, Expr | undefined>();

  constructor(
    readonly host: Host,
    private readonly syntax: Syntax = "old",
  ) {
    this.evaluator = new Evaluator(host);
  }

  /** Nothing, for a text that is empty, broken or partly unknown. */
  parse(text: string | undefined): Expr | undefined {
    if (!text) return undefined;
    if (!this.parsed.has(text)) {
      const { expr, findings } = parseExpression(text, { release: this.host.release, syntax: this.syntax });
      this.parsed.set(text, findings.length > 0 || hasUnknown(text) ? undefined : expr);
    }
    return this.parsed.get(text);
  }

  entries(knobs: Knobs): Entry[] {
    return Object.entries(knobs).flatMap(([name, text]): Entry[] => {
      const expr = this.parse(text);
      return expr ? [[name, expr]] : [];
    });
  }

  truth(expr: Expr, scope: Scope): Truth {
    return truthOf(this.evaluator.evaluate(expr, scope));
  }
}
