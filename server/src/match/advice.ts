/** The smallest changes to a job that would let it match. Each is tried on the whole pool before it is offered. */
import { distance } from "fastest-levenshtein";
import type { ClassAd } from "../classad/ad";
import { childrenOf, type Expr, literal } from "../classad/ast";
import type { Evaluator } from "../classad/evaluator";
import { printExpression, printScalar } from "../classad/printer";
import { Scope, truthOf } from "../classad/value";
import { count } from "../text/wording";
import { clausesOf } from "./clauses";
import { type Edit, Editor } from "./edits";
import type { Matcher, Tally } from "./matcher";
import { describeRequest } from "./requests";

export interface Suggestion {
  readonly text: string;
  readonly matching: number;
  readonly fitsNow: number;
}

interface Plan {
  readonly edits: readonly Edit[];
  readonly cost: number;
  /** How many slots led to a plan like it. */
  readonly slots: number;
}

interface Trial extends Omit<Suggestion, "text"> {
  readonly edits: readonly Edit[];
}

const PLANS_TRIED = 3;
const LONGEST_NAME = 255;

/** Nothing, if the job can start now. */
export function suggest(job: ClassAd, before: Tally, matcher: Matcher): Suggestion[] {
  if (before.fitsNow > 0) return [];
  const { slots, evaluator } = matcher;
  const tryFor = (offers: readonly ClassAd[]) =>
    plansFor(job, offers, evaluator).map(({ edits }): Trial => {
      const { matching, fitsNow } = matcher.tally(apply(edits, job));
      return { edits, matching, fitsNow };
    });
  const ever = before.matching > 0 ? [] : tryFor(slots.map(({ vacated }) => vacated));
  const now = ever.some(({ fitsNow }) => fitsNow > 0)
    ? []
    : tryFor(slots.flatMap(({ ad, available }) => (available ? ad : [])));
  const helpful = [...ever.filter(({ matching }) => matching > 0), ...now.filter(({ fitsNow }) => fitsNow > 0)];
  return helpful
    .filter((trial) => !helpful.some((other) => makesNeedless(other, trial)))
    .map(({ edits, matching, fitsNow }) => ({ text: describe(edits, matching, fitsNow), matching, fitsNow }));
}

/** Whether a part of the larger change would start the job as soon. */
function makesNeedless(smaller: Trial, larger: Trial): boolean {
  const changes = larger.edits.map(describeEdit);
  const isPart = smaller.edits.length < changes.length && smaller.edits.every((e) => changes.includes(describeEdit(e)));
  return isPart && (smaller.fitsNow > 0 || larger.fitsNow === 0);
}

/** Looks at the offers that fail the fewest of the job's clauses, and further only if none of those can be won. */
function plansFor(job: ClassAd, offers: readonly ClassAd[], evaluator: Evaluator): Plan[] {
  const editor = new Editor(job, evaluator);
  const jobClauses = clausesOf(job).map(({ expr }) => expr);
  const failing = (clauses: readonly Expr[], scope: Scope) =>
    clauses.filter((clause) => truthOf(evaluator.evaluate(clause, scope)) !== true);
  const misses = offers
    .map((offer) => ({ offer, failed: failing(jobClauses, Scope.of(job, offer)) }))
    .sort((a, b) => a.failed.length - b.failed.length);

  const plans = new Map<string, Plan>();
  let fewest = Infinity;
  for (const { offer, failed } of misses) {
    if (failed.length > fewest) break;
    const theirs = Scope.of(offer, job);
    const refused = failing(
      clausesOf(offer).map(({ expr }) => expr),
      theirs,
    );
    const edits = [
      ...refused.map((clause) => editor.mend(clause, theirs)),
      ...failed.map((clause) => editor.mend(clause, Scope.of(job, offer))),
    ];
    if (edits.length === 0 || !edits.every((edit) => edit !== undefined)) continue;
    keepCheapest(plans, merge(edits));
    fewest = failed.length;
  }
  return [...plans.values()]
    .map((plan) => ({ ...plan, retyped: retypedBy(plan.edits) }))
    .sort((a, b) => a.cost - b.cost || b.slots - a.slots || a.retyped - b.retyped)
    .slice(0, PLANS_TRIED);
}

/** How many characters change. Among a pool's machine names, the one that was meant is the nearest. */
function retypedBy(edits: readonly Edit[]): number {
  const retyped = (edit: Edit) => (edit.kind === "rewrite" ? distance(stringsIn(edit.clause), stringsIn(edit.to)) : 0);
  return edits.reduce((sum, edit) => sum + retyped(edit), 0);
}

function stringsIn(comparison: Expr): string {
  return childrenOf(comparison)
    .map((side) => (side.kind === "literal" && typeof side.value === "string" ? side.value.slice(0, LONGEST_NAME) : ""))
    .join("");
}

/** The job's clause and the slot's often ask the same of one attribute. The larger change serves both. */
function merge(edits: readonly Edit[]): Edit[] {
  const targetOf = (edit: Edit) => (edit.kind === "set" ? edit.attribute.toLowerCase() : edit.clause);
  return [...new Map(edits.toSorted((a, b) => a.cost - b.cost).map((edit) => [targetOf(edit), edit])).values()];
}

/** Plans are alike if they differ only in how far they move numbers. */
function keepCheapest(plans: Map<string, Plan>, edits: readonly Edit[]): void {
  const likeness = (edit: Edit) => {
    if (edit.kind === "drop" || edit.bound === "exactly") return describeEdit(edit);
    return edit.kind === "set" ? edit.attribute.toLowerCase() : printExpression(edit.clause);
  };
  const key = edits.map(likeness).sort().join("\n");
  const cost = edits.reduce((sum, edit) => sum + edit.cost, 0);
  const best = plans.get(key);
  plans.set(key, { ...(best && best.cost <= cost ? best : { edits, cost }), slots: (best?.slots ?? 0) + 1 });
}

function apply(edits: readonly Edit[], job: ClassAd): ClassAd {
  const edited = job.with(
    edits.flatMap((edit) => (edit.kind === "set" ? [[edit.attribute, literal(edit.value)] as const] : [])),
  );
  if (edits.every(({ kind }) => kind === "set")) return edited;
  const operands = clausesOf(job).map(({ expr }) => {
    const edit = edits.find((each) => each.kind !== "set" && each.clause === expr);
    return !edit ? expr : edit.kind === "rewrite" ? edit.to : literal(true);
  });
  return edited.with([["Requirements", { kind: "logical", start: 0, end: 0, operator: "&&", operands }]]);
}

function describe(edits: readonly Edit[], matching: number, fitsNow: number): string {
  const when = fitsNow === matching ? "" : fitsNow === 0 ? " once running jobs leave" : `, ${fitsNow} of them now`;
  const change = edits.map(describeEdit).join(", with ") + (edits.length > 1 ? "," : "");
  return `${change} matches ${count(matching, "slot")}${when}`;
}

function describeEdit(edit: Edit): string {
  if (edit.kind === "drop") return `leaving out ${printExpression(edit.clause)}`;
  if (edit.kind === "rewrite" && edit.command) return edit.command;
  if (edit.kind === "rewrite") return `${printExpression(edit.to)} in place of ${printExpression(edit.clause)}`;
  const { attribute, value, bound } = edit;
  const request = typeof value === "bigint" ? describeRequest(attribute, value) : undefined;
  const leeway = { exactly: "", "at most": " or less", "at least": " or more" }[bound];
  // There is nothing less to ask for than one.
  if (request && value === 1n && bound === "at most") return request;
  return (request ?? `+${attribute} = ${printScalar(value, "old")}`) + leeway;
}
