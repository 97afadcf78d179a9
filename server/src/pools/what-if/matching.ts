/** Which slots the job of a submit file would match. */
import { ClassAd } from "../../classad/ad";
import { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { printExpression } from "../../classad/printer";
import type { Host } from "../../classad/run";
import { Scope, truthOf } from "../../classad/value";
import { type Analysis, analyse } from "../../match/analysis";
import { Matcher } from "../../match/matcher";
import { type Slot, slotsOf } from "../../match/slots";
import { UserError } from "../../text/errors";
import { withoutBroken } from "../model/broken-slots";
import { naturalOrder } from "../model/group";
import { reachOf } from "./alike";
import type { DraftJob } from "./draft-job";
import { needsSlot } from "./universes";

export interface MatchCount {
  readonly slots: number;
  readonly matching: number;
  readonly fitsNow: number;
  /** For each clause that was asked about, the slots that it accepts by itself. */
  readonly clauses: readonly number[];
}

/** `poolkeeper what-if --format json` prints this, so its fields are public. */
export interface MatchForecast extends Analysis {
  readonly matches: readonly { readonly name: string; readonly fitsNow: boolean }[];
}

const parse = (text: string) => parseExpression(text, { syntax: "new" }).expr;
const [REQUIREMENTS, ROOM] = [parse("MY.Requirements"), parse("MY.WithinResourceLimits")];

/** Its methods throw a `UserError` rather than give a count that may be false. */
export class JobMatcher {
  private readonly matcher: Matcher;

  constructor(ads: readonly ClassAd[], host: Host) {
    this.matcher = new Matcher(slotsOf(withoutBroken(ads)), new Evaluator(host));
  }

  /** The clauses are in the new syntax. */
  count(draft: DraftJob, clauses: readonly string[]): MatchCount {
    const { slots, evaluator } = this.matcher;
    const job = this.adOf(draft);
    const tally = this.matcher.tally(job);
    const tallied = new Map(tally.clauses.map((each) => [printExpression(each.clause.expr, "new"), each.matching]));
    // A clause that only names an attribute of the job is tallied as that attribute's clauses.
    const countAlone = (clause: string) => {
      const evaluate = evaluator.prepare(parse(clause));
      return slots.filter(({ ad }) => truthOf(evaluate(Scope.of(job, ad))) === true).length;
    };
    const { matching, fitsNow } = tally;
    return {
      slots: slots.length,
      matching,
      fitsNow,
      clauses: clauses.map((each) => tallied.get(each) ?? countAlone(each)),
    };
  }

  forecast(draft: DraftJob): MatchForecast {
    const job = this.adOf(draft);
    const matches = this.matcher.slots.flatMap((slot) => this.matchOf(job, slot) ?? []);
    return { ...analyse(job, this.matcher), matches: matches.sort((a, b) => naturalOrder(a.name, b.name)) };
  }

  /** The matcher only counts. This is its rule, for one slot. */
  private matchOf(job: ClassAd, slot: Slot) {
    const { evaluator } = this.matcher;
    const truth = (expr: typeof ROOM, my: ClassAd, target: ClassAd) =>
      truthOf(evaluator.evaluate(expr, Scope.of(my, target)));
    const drained =
      slot.partitionable && truth(ROOM, slot.ad, job) === false && truth(ROOM, slot.vacated, job) !== false;
    const offer = drained ? slot.vacated : slot.ad;
    if (truth(REQUIREMENTS, job, offer) !== true || truth(REQUIREMENTS, offer, job) !== true) return undefined;
    return { name: slot.ad.string("Name") ?? "", fitsNow: !drained && slot.available };
  }

  private adOf({ attributes, guessed }: DraftJob): ClassAd {
    if (this.matcher.slots.length === 0)
      throw new UserError("The pool lists no slot that works, so there is nothing to match.");
    const job = ClassAd.from(attributes.map(([name, text]) => [name, parse(text)]));
    if (!needsSlot(job)) throw new UserError("A job of this universe needs no slot of the pool.");
    if (guessed.length === 0) return job;
    const reach = reachOf([parse("Requirements")], [job, ...this.matcher.slots.map(({ ad }) => ad)]);
    const [name, unknown] = guessed.find(([each]) => reach.has(each)) ?? [];
    if (name === undefined) return job;
    throw new UserError(
      `${name} depends on ${unknown ?? ""}, which the file does not set. Set it, or give it a default.`,
    );
  }
}
