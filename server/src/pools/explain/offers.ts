import type { ClassAd } from "../../classad/ad";
import { type Analysis, analyse } from "../../match/analysis";
import { Matcher } from "../../match/matcher";
import { type Slot, slotsOf } from "../../match/slots";
import { someOf } from "../../text/wording";
import type { Subject } from "./facts";
import { holds } from "./values";

const NAMES_SHOWN = 3;

/** The pool's slots, by what they could do for one job. Each list is a part of the one before. */
export interface Offers {
  readonly all: readonly Slot[];
  /** Those that meet the job's requirements, now or once they are empty. */
  readonly wanted: readonly Slot[];
  /** Those that also accept the job. */
  readonly matching: readonly Slot[];
  /** Those that could start it as they are. */
  readonly free: readonly Slot[];
  readonly analysis: Analysis;
}

export function sortOffers(subject: Subject, ads: readonly ClassAd[]): Offers {
  const { job, evaluator } = subject;
  const wants = (offer: ClassAd) => holds(subject, "Requirements", job, offer) === true;
  const matches = (offer: ClassAd) => wants(offer) && holds(subject, "Requirements", offer, job) === true;
  const all = slotsOf(ads);
  const wanted = all.filter(({ ad, vacated }) => wants(vacated) || wants(ad));
  const matching = wanted.filter(({ ad, vacated }) => matches(vacated) || matches(ad));
  const free = matching.filter(({ ad, available }) => available && matches(ad));
  return { all, wanted, matching, free, analysis: analyse(job, new Matcher(all, evaluator)) };
}

export function namesOf(slots: readonly Slot[]): string {
  const names = slots.map(({ ad }) => ad.string("Name") ?? "(unnamed)");
  return someOf(names, NAMES_SHOWN);
}

/** The smallest changes that would let the job match, or start now. */
export function changesTo({ analysis }: Offers): string[] {
  return analysis.suggestions.map(({ text }) => `Change the job: ${text}.`);
}
