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
  /** Those that would match, but which no negotiator of this job sees. Empty if that leaves none at all. */
  readonly unserved: readonly Slot[];
  readonly analysis: Analysis;
}

export function sortOffers(
  subject: Subject,
  ads: readonly ClassAd[],
  isServed: (ad: ClassAd) => boolean = () => true,
): Offers {
  const { job, evaluator } = subject;
  const wants = (offer: ClassAd) => holds(subject, "Requirements", job, offer) === true;
  const matches = (offer: ClassAd) => wants(offer) && holds(subject, "Requirements", offer, job) === true;
  const all = slotsOf(ads);
  const wanted = all.filter(({ ad, vacated }) => wants(vacated) || wants(ad));
  const fitting = wanted.filter(({ ad, vacated }) => matches(vacated) || matches(ad));
  const served = fitting.filter(({ ad }) => isServed(ad));
  // With none served, the cause is that the negotiators pass the job by, and these slots are its evidence.
  const [matching, unserved] = served.length > 0 ? [served, fitting.filter(({ ad }) => !isServed(ad))] : [fitting, []];
  const free = matching.filter(({ ad, available }) => available && matches(ad));
  return { all, wanted, matching, free, unserved, analysis: analyse(job, new Matcher(all, evaluator)) };
}

export function namesOf(slots: readonly Slot[]): string {
  const names = slots.map(({ ad }) => ad.string("Name") ?? "(unnamed)");
  return someOf(names, NAMES_SHOWN);
}

/** The smallest changes that would let the job match, or start now. */
export function changesTo({ analysis }: Offers): string[] {
  return analysis.suggestions.map(({ text }) => `Change the job: ${text}.`);
}
