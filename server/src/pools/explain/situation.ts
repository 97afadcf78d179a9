import type { ClassAd } from "../../classad/ad";
import type { Facts, Negotiator } from "./facts";
import type { Finding } from "./finding";
import { type Offers, sortOffers } from "./offers";
import { findRejection, type Rejection } from "./rejection";
import { findSubmitter, type Submitter } from "./submitter";
import { knobTest } from "./values";

/** NEGOTIATOR_INTERVAL's default. */
const USUAL_CYCLE_SECONDS = 60;
/** A job gets this many cycles, and at least one of the usual length, before its wait wants explaining. */
const CYCLES_OF_GRACE = 3;

/** The facts, and what several causes draw from them. */
export interface Situation extends Facts {
  readonly offers?: Offers;
  /** The first that takes such jobs. */
  readonly negotiator?: Negotiator;
  /** That negotiator's Accounting ads. */
  readonly accounts: readonly ClassAd[];
  readonly submitter: Submitter;
  readonly rejection?: Rejection;
  readonly cycleSeconds: number;
  readonly idleSeconds: number;
  /** It has been idle for so long that the negotiator should have come to it. */
  readonly overdue: boolean;
}

/** Nothing, if this is not what keeps the job idle, or the facts do not show it. */
export type Cause = (situation: Situation) => Finding | undefined;

export function assess(facts: Facts): Situation {
  const { job, now, slots, negotiators = [], users = [] } = facts;
  const takers = negotiators.filter(({ knobs }) => {
    return (knobTest(facts, knobs?.get("NEGOTIATOR_JOB_CONSTRAINT"))?.(job) ?? true) === true;
  });
  const [negotiator] = takers;
  const slotTests = takers.map(({ knobs }) => knobTest(facts, knobs?.get("NEGOTIATOR_SLOT_CONSTRAINT")));
  const isServed = (slot: ClassAd) => slotTests.some((test) => (test?.(slot) ?? true) === true);
  const isHeeded = (ad: ClassAd) => !negotiator || (ad.string("NegotiatorName") ?? negotiator.name) === negotiator.name;
  const accounts = negotiator?.accounts ?? users.filter((ad) => ad.string("MyType") === "Accounting" && isHeeded(ad));
  const periods = [0, 1, 2].map((cycle) => negotiator?.ad.number(`LastNegotiationCyclePeriod${cycle}`) ?? 0);
  const cycleSeconds = Math.max(...periods) || USUAL_CYCLE_SECONDS;
  const grace = Math.max(USUAL_CYCLE_SECONDS, CYCLES_OF_GRACE * cycleSeconds);
  const idleSeconds = Math.max(0, now - (job.number("EnteredCurrentStatus") ?? job.number("QDate") ?? now));
  return {
    ...facts,
    offers: slots && sortOffers(facts, slots, isServed),
    negotiator,
    accounts,
    submitter: findSubmitter(facts, accounts),
    rejection: findRejection(facts, grace),
    cycleSeconds,
    idleSeconds,
    overdue: idleSeconds > grace,
  };
}
