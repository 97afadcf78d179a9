import type { ClassAd } from "../classad/ad";
import type { Expr } from "../classad/ast";
import { printExpression } from "../classad/printer";
import { Scope } from "../classad/value";
import { type Suggestion, suggest } from "./advice";
import type { Matcher } from "./matcher";
import { countMissing, type Missing } from "./missing";
import { type Refusal, refusalsOf } from "./refusals";
import { soleAttribute } from "./sole-attribute";

/** `poolkeeper match --format json` prints this, so its fields are public. */
export interface Analysis {
  readonly slots: number;
  readonly rejectedByJob: number;
  /** Of those that the job accepts. */
  readonly rejectedBySlot: number;
  readonly matching: number;
  readonly fitsNow: number;
  /** Matching, but only once running jobs leave or the machine wakes. */
  readonly fitsLater: number;
  readonly clauses: readonly ClauseAnalysis[];
  readonly refusals: readonly Refusal[];
  readonly suggestions: readonly Suggestion[];
}

export interface ClauseAnalysis {
  readonly text: string;
  readonly matching: number;
  /** Slots that this clause and all before it accept. */
  readonly cumulative: number;
  /** The same, for the slots that have room for the job only once their own jobs have left. */
  readonly drained: number;
  readonly undefined: number;
  readonly error: number;
  readonly missing: readonly Missing[];
}

export function analyse(job: ClassAd, matcher: Matcher): Analysis {
  const { slots, evaluator } = matcher;
  const counts = matcher.tally(job);
  const { rejectedByJob, refusing, matching, fitsNow } = counts;
  return {
    slots: slots.length,
    rejectedByJob,
    rejectedBySlot: refusing.length,
    matching,
    fitsNow,
    fitsLater: matching - fitsNow,
    clauses: counts.clauses.map(
      ({ clause: { expr, attribute }, matching, cumulative, drained, undefinedFor, errors }) => ({
        // A bare `false` would not say where it came from.
        text: expr.kind === "literal" && attribute !== "Requirements" ? attribute : printExpression(expr),
        matching,
        cumulative,
        drained,
        undefined: undefinedFor.length,
        error: errors,
        missing: countMissing(casesOf(expr, job, undefinedFor), evaluator),
      }),
    ),
    refusals: refusalsOf(job, refusing, evaluator),
    suggestions: suggest(job, counts, matcher),
  };
}

/** One slot stands for all that lack the clause's only attribute. */
function casesOf(clause: Expr, job: ClassAd, offers: readonly ClassAd[]): [Expr, Scope, number][] {
  const key = soleAttribute(clause, job);
  const lacks = (offer: ClassAd) => key !== undefined && !offer.get(key);
  const others = offers.filter((offer) => !lacks(offer));
  const example = offers.find(lacks);
  const cases = others.map((offer): [Expr, Scope, number] => [clause, Scope.of(job, offer), 1]);
  return example ? [[clause, Scope.of(job, example), offers.length - others.length], ...cases] : cases;
}
