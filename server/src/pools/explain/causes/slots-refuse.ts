import { type Refusal, refusalsOf } from "../../../match/refusals";
import { count, someOf } from "../../../text/wording";
import { sentences } from "../finding";
import { changesTo } from "../offers";
import type { Cause } from "../situation";

const REFUSALS_SHOWN = 5;
/** The negotiator adds these to its own copy of the job. */
const ADDED_BY_NEGOTIATOR = /\bSubmitt[eo]r(User|Group|Prio|NegotiatingGroup|Autoregroup)/i;

export const slotsRefuse: Cause = ({ job, offers, evaluator }) => {
  if (!offers || offers.matching.length > 0) return undefined;
  const refusing = offers.wanted.filter(({ ad }) => !ad.boolean("Draining")).map(({ vacated }) => vacated);
  const refusals = refusalsOf(job, refusing, evaluator);
  const [commonest] = refusals;
  if (!commonest) return undefined;
  const isHidden = refusals.some(({ text }) => ADDED_BY_NEGOTIATOR.test(text));
  const hidden = refusals.length - REFUSALS_SHOWN;
  return {
    cause: "slots-refuse",
    certain: !isHidden,
    answer: `Every slot that meets its requirements refuses it, ${commonest.slots < refusing.length ? "most often " : ""}by this clause of ${commonest.attribute}: ${commonest.text}`,
    evidence: sentences(
      ...refusals.slice(0, REFUSALS_SHOWN).map(describe),
      hidden > 0 && `Fewer slots refuse it by ${count(hidden, "more clause")}.`,
      isHidden && "Only the negotiator knows the Submitter attributes, so it may judge otherwise.",
      refusals.some(({ attribute, text }) => attribute === "Requirements" && text === "false") &&
        "A startd that is shutting down peacefully advertises Requirements = false.",
    ),
    cures: [...changesTo(offers), `Change ${commonest.attribute} on those machines, if they should take such jobs.`],
  };
};

function describe({ attribute, text, slots, names, missing }: Refusal): string {
  const lacking = missing.map((each) => each.attribute);
  const note = lacking.length > 0 ? ` It is undefined for want of ${someOf(lacking, 3)}.` : "";
  return `${attribute}: ${text} is not true on ${count(slots, "slot")} (${someOf(names, 3)}).${note}`;
}
