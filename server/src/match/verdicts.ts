import { ClassAd, Key } from "../classad/ad";
import type { Expr } from "../classad/ast";
import { Projection } from "../classad/dump/projection";
import type { Evaluator } from "../classad/evaluator";
import { parseExpression } from "../classad/parser";
import { printExpression } from "../classad/printer";
import { ERROR, type Exceptional, Scope, truthOf, UNDEFINED } from "../classad/value";
import type { Slot } from "./slots";
import { soleAttribute } from "./sole-attribute";
import { FORMULA, ValueColumn } from "./value-column";

type Truth = boolean | Exceptional;

/** Whether one condition holds for the slot at an index: as it is, or vacated. */
export type Verdict = (index: number, vacated: boolean) => Truth;

const TRUTHS: readonly (Truth | undefined)[] = [undefined, false, true, UNDEFINED, ERROR];

/**
 * Remembers each condition's verdicts from one job to the next. An edit changes one clause or one attribute, so most
 * conditions cannot have changed, and are not evaluated again.
 */
export class Verdicts {
  private job = ClassAd.from([]);
  private changed: readonly string[] = [];
  /** Indices into `TRUTHS`, by the condition's text. */
  private before = new Map<string, Uint8Array>();
  private current = new Map<string, Uint8Array>();
  private readonly columns = new Map<string, ValueColumn>();
  private readonly formulas = new Map<string, ReadonlySet<Expr>>();

  constructor(
    private readonly slots: readonly Slot[],
    private readonly evaluator: Evaluator,
  ) {}

  /** From now on, conditions are judged for this job. */
  turnTo(job: ClassAd): void {
    this.changed = differences(this.job, job);
    [this.job, this.before, this.current] = [job, this.current, new Map<string, Uint8Array>()];
  }

  ofJob(clause: Expr): Verdict {
    const { job } = this;
    const codes = this.codesFor(`job ${printExpression(clause, "new")}`, () => [clause]);
    const verdict = this.remembering(codes, clause, (slot) => Scope.of(job, slot));
    const key = soleAttribute(clause, job);
    return key ? this.byValue(key, verdict) : verdict;
  }

  ofSlots(attribute: string): Verdict {
    const { job } = this;
    const codes = this.codesFor(`slot ${attribute}`, () => this.formulasOf(attribute));
    return this.remembering(codes, parseExpression(`MY.${attribute}`).expr, (slot) => Scope.of(slot, job));
  }

  /** Asks `verdict` once for each value of the attribute. */
  private byValue(key: Key, verdict: Verdict): Verdict {
    const column = this.columns.get(key.name) ?? new ValueColumn(this.slots, key);
    this.columns.set(key.name, column);
    const codes = new Uint8Array(column.limit);
    return (index, vacated) => {
      const value = column.at(index, vacated);
      const known = TRUTHS[codes[value] ?? 0];
      if (known !== undefined) return known;
      const truth = verdict(index, vacated);
      if (value !== FORMULA) codes[value] = TRUTHS.indexOf(truth);
      return truth;
    };
  }

  private remembering(codes: Uint8Array, expr: Expr, scopeOf: (slot: ClassAd) => Scope): Verdict {
    const evaluate = this.evaluator.prepare(expr);
    return (index, vacated) => {
      const at = 2 * index + Number(vacated);
      const known = TRUTHS[codes[at] ?? 0];
      const slot = this.slots[index];
      if (known !== undefined || !slot) return known ?? ERROR;
      const truth = truthOf(evaluate(scopeOf(vacated ? slot.vacated : slot.ad)));
      codes[at] = truth === false ? 1 : truth === true ? 2 : TRUTHS.indexOf(truth);
      return truth;
    };
  }

  private codesFor(key: string, roots: () => Iterable<Expr>): Uint8Array {
    const old = this.before.get(key);
    const codes =
      this.current.get(key) ?? (old && !this.dependsOnChange(roots()) ? old : new Uint8Array(2 * this.slots.length));
    this.current.set(key, codes);
    return codes;
  }

  /** Follows every name through both sides, since a bare one may be either's. */
  private dependsOnChange(roots: Iterable<Expr>): boolean {
    const reached = new Projection([]);
    for (const root of roots) reached.include(root);
    for (const name of reached.names) {
      if (this.changed.some((each) => reached.has(each))) break;
      const own = this.job.lookup(name);
      if (own) reached.include(own);
      for (const formula of this.formulasOf(name)) reached.include(formula);
    }
    return this.changed.some((name) => reached.has(name));
  }

  /** What the slots have under a name, other than literals. */
  private formulasOf(name: string): ReadonlySet<Expr> {
    const key = new Key(name);
    let formulas = this.formulas.get(key.name);
    if (!formulas) {
      const found = new Set<Expr>();
      const add = (expr?: Expr) => expr && expr.kind !== "literal" && found.add(expr);
      for (const { ad, vacated } of this.slots) {
        add(ad.get(key));
        add(vacated.get(key));
      }
      this.formulas.set(key.name, (formulas = found));
    }
    return formulas;
  }
}

/** The names of the attributes that the two ads do not have alike. */
function differences(a: ClassAd, b: ClassAd): string[] {
  const textOf = (expr?: Expr) => expr && printExpression(expr, "new");
  return [...a.entries(), ...b.entries()]
    .map(([name]) => name)
    .filter((name) => textOf(a.lookup(name)) !== textOf(b.lookup(name)));
}
