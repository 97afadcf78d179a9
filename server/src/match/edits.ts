/** Changes to a job that would make one failing clause true for one slot. */
import type { ClassAd } from "../classad/ad";
import { type BinaryOperator, type Expr, type ExprOf, literal, qualifierOf, withoutParentheses } from "../classad/ast";
import type { Evaluator } from "../classad/evaluator";
import { parseExpression } from "../classad/parser";
import type { Scope, Value } from "../classad/value";
import { roundRequestDown } from "./requests";

export type Wanted = boolean | bigint | number | string;
export type Bound = "exactly" | "at most" | "at least";

export type Edit = Readonly<
  {
    /** How large the change is: under 1 for a number that moves, 1 for another value, 2 for a dropped clause. */
    cost: number;
  } & (
    | { kind: "set"; attribute: string; value: Wanted; bound: Bound }
    /** With a `command`, it is condor_submit that writes the clause. */
    | { kind: "rewrite"; clause: Expr; to: Expr; bound: Bound; command?: string }
    | { kind: "drop"; clause: Expr }
  )
>;

/** The schedd sets these, or the shadow measures them, so it is no use advising another value. */
const FIXED =
  /^(?:Owner|User|ClusterId|ProcId|GlobalJobId|QDate|JobStatus|JobUniverse|FileSystemDomain|DiskUsage|ImageSize|MemoryUsage|ResidentSetSize|Num\w+|x509\w+)$/i;

/** For an operand on the left: the bound that the right one puts on it, and the step inside that bound. */
const BOUNDS: Partial<Record<BinaryOperator, readonly [Bound, bigint]>> = {
  "==": ["exactly", 0n],
  "=?=": ["exactly", 0n],
  "<=": ["at most", 0n],
  "<": ["at most", -1n],
  ">=": ["at least", 0n],
  ">": ["at least", 1n],
};
const MIRRORED: Readonly<Record<Bound, Bound>> = { exactly: "exactly", "at most": "at least", "at least": "at most" };

const CAN_TRANSFER = parseExpression("TARGET.HasFileTransfer").expr;

export class Editor {
  constructor(
    private readonly job: ClassAd,
    private readonly evaluator: Evaluator,
  ) {}

  /** `scope` is that of the clause's own ad. The job's clauses can always be mended, but not a slot's. */
  mend(clause: Expr, scope: Scope): Edit | undefined {
    const edit = this.setAttribute(clause, scope);
    if (edit || scope.ad !== this.job) return edit;
    return this.transferFiles(clause, scope) ?? this.rewriteLiteral(clause, scope) ?? { kind: "drop", clause, cost: 2 };
  }

  /** condor_submit asks for a shared file system when files are not transferred, so the user cannot leave that out. */
  private transferFiles(clause: Expr, scope: Scope): Edit | undefined {
    const isDomain = (side: Expr) => side.kind === "select" && /^FileSystemDomain$/i.test(side.name.text);
    if (clause.kind !== "binary" || clause.operator !== "==" || ![clause.left, clause.right].every(isDomain))
      return undefined;
    if (this.evaluator.evaluate(CAN_TRANSFER, scope) !== true) return undefined;
    const command = "should_transfer_files = YES";
    return { kind: "rewrite", clause, to: CAN_TRANSFER, bound: "exactly", cost: 1, command };
  }

  private setAttribute(written: Expr, scope: Scope): Edit | undefined {
    const expr = withoutParentheses(written);
    if (expr.kind === "logical" && expr.operator === "||") {
      return expr.operands.map((operand) => this.setAttribute(operand, scope)).find(Boolean);
    }
    const flag = this.jobAttribute(expr, scope);
    if (flag !== undefined) return { kind: "set", attribute: flag, value: true, bound: "exactly", cost: 1 };
    if (expr.kind !== "binary") return undefined;

    for (const side of ["left", "right"] as const) {
      const attribute = this.jobAttribute(withoutParentheses(expr[side]), scope);
      const need = attribute === undefined ? undefined : this.need(expr, side, scope);
      if (attribute === undefined || !need) continue;
      const value = need.bound === "at most" ? roundRequestDown(attribute, need.value) : need.value;
      if (value !== undefined) return { kind: "set", attribute, ...need, value };
    }
    return undefined;
  }

  private rewriteLiteral(clause: Expr, scope: Scope): Edit | undefined {
    if (clause.kind !== "binary") return undefined;
    const side = clause.right.kind === "literal" ? "right" : "left";
    const need = clause[side].kind === "literal" ? this.need(clause, side, scope) : undefined;
    // To ask for the opposite is no better than to ask for nothing.
    if (!need || typeof need.value === "boolean") return undefined;
    const { bound, cost, value } = need;
    return { kind: "rewrite", clause, to: { ...clause, [side]: literal(value) }, bound, cost };
  }

  /** What one side of a comparison would have to be, given the other. */
  private need(comparison: ExprOf<"binary">, side: "left" | "right", scope: Scope) {
    const [leftBound, step = 0n] = BOUNDS[comparison.operator] ?? [];
    const limit = this.evaluator.evaluate(comparison[side === "left" ? "right" : "left"], scope);
    if (!leftBound || typeof limit === "symbol" || typeof limit === "object") return undefined;
    const bound = side === "left" ? leftBound : MIRRORED[leftBound];
    if (bound === "exactly") return { bound, value: limit, cost: 1 };
    if (typeof limit !== "bigint" && (typeof limit !== "number" || !Number.isFinite(limit))) return undefined;

    const inside = side === "left" ? step : -step;
    const whole = typeof limit === "bigint" || Number.isInteger(limit);
    const value = whole
      ? BigInt(limit) + inside
      : inside === 0n
        ? limit
        : BigInt(inside < 0n ? Math.floor(limit) : Math.ceil(limit));
    return { bound, value, cost: distance(this.evaluator.evaluate(comparison[side], scope), Number(value)) };
  }

  /** The job's attribute that `expr` is. A slot may also ask for one that the job lacks. */
  private jobAttribute(expr: Expr, scope: Scope): string | undefined {
    if ((expr.kind !== "reference" && expr.kind !== "select") || FIXED.test(expr.name.text)) return undefined;
    const binding = this.evaluator.bindingOf(expr, scope);
    const isJobs = binding ? binding.scope.ad === this.job : scope.ad !== this.job && qualifierOf(expr) === "target";
    return isJobs ? expr.name.text : undefined;
  }
}

function distance(from: Value, to: number): number {
  if (typeof from !== "bigint" && typeof from !== "number") return 1;
  const share = Math.abs(Number(from) - to) / Math.max(Math.abs(Number(from)), Math.abs(to));
  return share < 1 ? share : 1;
}
