import type { ClassAd } from "../classad/ad";
import type { Evaluator } from "../classad/evaluator";
import { BeyondLimits } from "../classad/run";
import { UNDEFINED } from "../classad/value";
import { type Clause, clausesOf } from "./clauses";
import type { Slot } from "./slots";
import { type Verdict, Verdicts } from "./verdicts";

export interface ClauseTally {
  readonly clause: Clause;
  /** Slots that this clause accepts, as they are now. */
  matching: number;
  /** Slots that this clause and all before it accept. */
  cumulative: number;
  /** The same as `cumulative`, for the slots that have room for the job only once their own jobs have left. */
  drained: number;
  /** The slots for which it is undefined. */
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

interface Test {
  readonly counts: ClauseTally;
  readonly verdict: Verdict;
}

/** Matches jobs against one set of slots, both ways. A job much like the last one takes a fraction of the time. */
export class Matcher {
  private readonly verdicts: Verdicts;

  constructor(
    readonly slots: readonly Slot[],
    readonly evaluator: Evaluator,
  ) {
    this.verdicts = new Verdicts(slots, evaluator);
  }

  tally(job: ClassAd): Tally {
    const { verdicts } = this;
    verdicts.turnTo(job);
    const tests = clausesOf(job).map((clause): Test => ({
      counts: { clause, matching: 0, cumulative: 0, drained: 0, undefinedFor: [], errors: 0 },
      verdict: verdicts.ofJob(clause.expr),
    }));
    const hasRoom = verdicts.ofSlots("WithinResourceLimits");
    const accepts = verdicts.ofSlots("Requirements");
    const tally: Tally = {
      clauses: tests.map(({ counts }) => counts),
      rejectedByJob: 0,
      refusing: [],
      matching: 0,
      fitsNow: 0,
    };

    this.forEachSlot((slot, index) => {
      // A partitionable slot is offered as it would be without its jobs, if that makes room.
      const drained = slot.partitionable && hasRoom(index, false) === false && hasRoom(index, true) !== false;
      const acceptedAsItIs = countAsItIs(tests, slot, index);
      if (!(drained ? countDrained(tests, index) : acceptedAsItIs)) {
        tally.rejectedByJob++;
      } else if (accepts(index, drained) !== true) {
        tally.refusing.push(drained ? slot.vacated : slot.ad);
      } else {
        tally.matching++;
        if (!drained && slot.available) tally.fitsNow++;
      }
    });
    return tally;
  }

  private forEachSlot(visit: (slot: Slot, index: number) => void): void {
    this.slots.forEach((slot, index) => {
      try {
        visit(slot, index);
      } catch (error) {
        if (!(error instanceof BeyondLimits)) throw error;
        throw new BeyondLimits(`Cannot match the job with ${slot.ad.string("Name") ?? "a slot"}. ${error.message}`);
      }
    });
  }
}

function countAsItIs(tests: readonly Test[], slot: Slot, index: number): boolean {
  let accepted = true;
  for (const { counts, verdict } of tests) {
    const truth = verdict(index, false);
    accepted &&= truth === true;
    if (accepted) counts.cumulative++;
    if (truth === true) counts.matching++;
    else if (truth === UNDEFINED) counts.undefinedFor.push(slot.ad);
    else if (truth !== false) counts.errors++;
  }
  return accepted;
}

function countDrained(tests: readonly Test[], index: number): boolean {
  for (const { counts, verdict } of tests) {
    if (verdict(index, true) !== true) return false;
    counts.drained++;
  }
  return true;
}
