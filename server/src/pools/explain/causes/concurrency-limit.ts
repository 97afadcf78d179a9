import { sum } from "../../model/group";
import { type Finding, rounded, sentences } from "../finding";
import { claimsOf, sizeOfLimit } from "../limits";
import type { Cause, Situation } from "../situation";

export const concurrencyLimit: Cause = (situation) => {
  const { job, slots = [], negotiator, rejection } = situation;
  const claims = claimsOf(job);
  if (claims.length === 0) return byRejection(situation);
  const held = slots.flatMap((ad) => [...claimsOf(ad), ...claimsOf(ad, "PreemptingConcurrencyLimits")]);
  for (const { limit, amount } of claims) {
    const { knob, size = Infinity } = sizeOfLimit(limit, negotiator?.knobs) ?? {};
    const used = sum(
      held.filter((claim) => claim.limit === limit),
      (claim) => claim.amount,
    );
    if (knob === undefined || used + amount <= size) continue;
    const isHopeless = amount > size;
    return {
      cause: "concurrency-limit",
      certain: true,
      answer: isHopeless
        ? `It needs more of the concurrency limit "${limit}" than there is, so it can never start.`
        : `The concurrency limit "${limit}" is used up.`,
      evidence: sentences(
        `It needs ${amount}. Claimed slots hold ${rounded(used)}, and ${knob} is ${size}.`,
        rejection?.sentence,
      ),
      cures: [
        `${isHopeless ? "Ask for less" : "Wait for a job that holds it to end"}, or raise ${knob} on the negotiator.`,
      ],
    };
  }
  return byRejection(situation);
};

/** For a snapshot, which has no limit's size, and for limits that an expression chooses slot by slot. */
function byRejection({ rejection }: Situation): Finding | undefined {
  const limit = /^concurrency limit (.+) reached$/.exec(rejection?.reason ?? "")?.[1];
  if (!rejection || limit === undefined) return undefined;
  return {
    cause: "concurrency-limit",
    certain: false,
    answer: `The concurrency limit "${limit}" was used up when the negotiator last looked.`,
    evidence: [rejection.sentence],
    cures: ["Wait for a job that holds it to end, or raise the limit on the negotiator."],
  };
}
