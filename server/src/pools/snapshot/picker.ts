import { NEWEST } from "../../catalog/release";
import { ClassAd, Columns, Key } from "../../classad/ad";
import { type Expr, literal } from "../../classad/ast";
import { Projection } from "../../classad/dump/projection";
import { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { printValue } from "../../classad/printer";
import { Scope, truthOf, UNDEFINED } from "../../classad/value";
import type { Selection } from "../../tools/arguments";
import { systemHost } from "../../tools/system-host";

const ABSENT = literal(UNDEFINED);

/** Does for recorded ads what a daemon does for a query: keeps those that are asked for, and no more of each. */
export class Picker {
  readonly picked: ClassAd[] = [];
  private readonly evaluator: Evaluator;
  private readonly constraint: Expr;
  private readonly test: ReturnType<Evaluator["prepare"]>;
  private readonly columns = new Columns();
  private readonly keys: readonly Key[];

  /** `time()` is `at`, as it would have been for the daemon. */
  constructor(
    private readonly selection: Selection,
    at: Date,
    private readonly limit = Infinity,
  ) {
    this.evaluator = new Evaluator(systemHost(NEWEST, at));
    this.constraint = parseExpression(selection.constraint ?? "true").expr;
    this.test = this.evaluator.prepare(this.constraint);
    for (const name of selection.attributes ?? []) this.columns.add(name);
    this.keys = this.columns.names.map((name) => new Key(name));
  }

  get full(): boolean {
    return this.picked.length >= this.limit;
  }

  /** What must be read of each ad, if not all of it. */
  projection(more: readonly string[]): Projection | undefined {
    if (!this.selection.attributes) return undefined;
    const projection = new Projection([...this.selection.attributes, ...more]);
    projection.include(this.constraint);
    return projection;
  }

  offer(ad: ClassAd): void {
    if (this.full || truthOf(this.test(Scope.of(ad))) !== true) return;
    this.picked.push(this.selection.attributes ? this.narrow(ad) : ad);
  }

  private narrow(ad: ClassAd): ClassAd {
    const cells = this.keys.map((key) => (this.selection.evaluated ? this.valueOf(ad.get(key), ad) : ad.get(key)));
    return new ClassAd(this.columns, cells);
  }

  private valueOf(expr: Expr | undefined, ad: ClassAd): Expr {
    if (expr === undefined || expr.kind === "literal") return expr ?? ABSENT;
    const value = this.evaluator.evaluate(expr, Scope.of(ad));
    return typeof value === "object" ? parseExpression(printValue(value), { syntax: "new" }).expr : literal(value);
  }
}
