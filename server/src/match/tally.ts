import type { ClassAd } from "../classad/ad";
import type { Evaluator } from "../classad/evaluator";
import { parseExpression } from "../classad/parser";
import { BeyondLimits } from "../classad/run";
import { Scope, truthOf, UNDEFINED } from "../classad/value";
import { type Clause, clausesOf, REQUIREMENTS } from "./clauses";
import type { Slot } from "./slots";

export interface ClauseTally {
  readonly clause: Clause;
  /** Slots that this clause accepts. */
  matching: number;
  /** Slots that this clause and all before it accept. */
  cumulative: number;
  /** The offers for which it is undefined. */
  readonly undefinedFor: ClassAd[];
  errors: number;
}

export interface Tally {
  readonly clauses: readonly ClauseTally[];
  rejectedByJob: number;
  /** The offers that the job accepts, and that do not accept it. */
  readonly refusing: ClassAd[];
  matching: number;
  /** Of the matching slots, those that could start the job as they are. */
  fitsNow: number;
}

const WITHIN_LIMITS = parseExpression("MY.WithinResourceLimits").expr;

/** Matches one job against many slots, both ways. This is the part that runs on every keystroke. */
export function tally(job: ClassAd, slots: readonly Slot[], evaluator: Evaluator): Tally {
  const clauses = clausesOf(job).map((clause): ClauseTally => ({
    clause,
    matching: 0,
    cumulative: 0,
    undefinedFor: [],
    errors: 0,
  }));
  const tests = clauses.map((counts) => ({ counts, test: evaluator.prepare(counts.clause.expr) }));
  const [withinLimits, accepts] = [evaluator.prepare(WITHIN_LIMITS), evaluator.prepare(REQUIREMENTS)];
  const result: Tally = { clauses, rejectedByJob: 0, refusing: [], matching: 0, fitsNow: 0 };

  /** A partitionable slot is offered as it would be without its jobs, if that makes room. */
  function offerOf({ ad, vacated }: Slot): ClassAd {
    if (!vacated || truthOf(withinLimits(Scope.of(ad, job))) !== false) return ad;
    return truthOf(withinLimits(Scope.of(vacated, job))) === false ? ad : vacated;
  }

  function count(slot: Slot): void {
    const offer = offerOf(slot);
    const scope = Scope.of(job, offer);
    let accepted = true;
    for (const { counts, test } of tests) {
      const truth = truthOf(test(scope));
      accepted &&= truth === true;
      if (accepted) counts.cumulative++;
      if (truth === true) counts.matching++;
      else if (truth === UNDEFINED) counts.undefinedFor.push(offer);
      else if (truth !== false) counts.errors++;
    }
    if (!accepted) {
      result.rejectedByJob++;
    } else if (truthOf(accepts(Scope.of(offer, job))) !== true) {
      result.refusing.push(offer);
    } else {
      result.matching++;
      if (slot.available && offer === slot.ad) result.fitsNow++;
    }
  }

  for (const slot of slots) {
    try {
      count(slot);
    } catch (error) {
      if (!(error instanceof BeyondLimits)) throw error;
      throw new BeyondLimits(`Cannot match the job with ${slot.ad.string("Name") ?? "a slot"}. ${error.message}`);
    }
  }
  return result;
}
