import { count, duration } from "../../../text/wording";
import { sentences } from "../finding";
import { namesOf } from "../offers";
import type { Cause } from "../situation";

/** Only for a job that nothing else explains. */
export const nextCycle: Cause = ({ offers, overdue, idleSeconds, negotiator, cycleSeconds }) => {
  if (!offers?.free.length || overdue) return undefined;
  return {
    cause: "next-cycle",
    certain: false,
    answer: "Nothing is seen to be in its way. It is waiting for the next negotiation cycle.",
    evidence: sentences(
      `${count(offers.free.length, "slot")} could start it now: ${namesOf(offers.free)}.`,
      `It has been idle for only ${duration(idleSeconds)}.`,
      negotiator && `Cycles come about every ${duration(cycleSeconds)}.`,
    ),
    cures: ["Wait. condor_reschedule asks for a cycle sooner."],
  };
};
