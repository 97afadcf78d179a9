import { count } from "../../../text/wording";
import { sentences } from "../finding";
import { changesTo, namesOf } from "../offers";
import type { Cause } from "../situation";

export const busy: Cause = ({ offers, submitter, rejection }) => {
  if (!offers || offers.matching.length === 0 || offers.free.length > 0) return undefined;
  const { all, matching, unserved } = offers;
  const idle = submitter.ad?.number("IdleJobs") ?? 0;
  return {
    cause: "busy",
    certain: true,
    answer: `Every slot that matches it${unserved.length > 0 ? ", of those that its negotiator serves," : ""} is busy.`,
    evidence: sentences(
      `It matches ${matching.length} of ${count(all.length, "slot")}, once running jobs leave: ${namesOf(matching)}.`,
      unserved.length > 0 && `NEGOTIATOR_SLOT_CONSTRAINT keeps it from others that match: ${namesOf(unserved)}.`,
      idle > 1 &&
        `${submitter.name} has ${idle} idle jobs on this schedd, which start by job priority and then by age.`,
      rejection?.sentence,
    ),
    cures: ["Wait for a running job to end.", ...changesTo(offers)],
  };
};
