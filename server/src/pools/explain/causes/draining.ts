import { count, someOf } from "../../../text/wording";
import { sentences } from "../finding";
import { namesOf } from "../offers";
import type { Cause } from "../situation";
import { holds } from "../values";

/** While a machine drains, its slots advertise the drain's requirements in place of their own. */
export const draining: Cause = (situation) => {
  const { job, offers } = situation;
  if (!offers || offers.matching.length > 0) return undefined;
  const closed = offers.wanted.filter(
    ({ ad, vacated }) => ad.boolean("Draining") && holds(situation, "WithinResourceLimits", vacated, job) !== false,
  );
  if (closed.length === 0) return undefined;
  const reasons = [...new Set(closed.flatMap(({ ad }) => ad.string("DrainReason") ?? []))];
  const others = offers.wanted.length - closed.length;
  return {
    cause: "draining",
    // The policy that they will return to cannot be seen meanwhile.
    certain: others === 0,
    answer: `The machines that could run it are draining${others > 0 ? ", and the rest refuse it" : ""}.`,
    evidence: sentences(
      `Its requirements are met by ${count(closed.length, "draining slot")}: ${namesOf(closed)}.`,
      reasons.length > 0 && `The reason given is: ${someOf(reasons, 3)}.`,
    ),
    cures: ["Wait for the drain to end, or cancel it: poolkeeper drain --cancel MACHINE."],
  };
};
