/** A claim that fails leaves no trace in the job's ad or the slot's, so this goes by the addresses. */
import { count, duration } from "../../../text/wording";
import { addressOf, hiddenFrom } from "../address";
import { sentences } from "../finding";
import { namesOf } from "../offers";
import type { Cause } from "../situation";

export const behindNat: Cause = (situation) => {
  const { offers, scheddAd, overdue, idleSeconds } = situation;
  const own = scheddAd && addressOf(scheddAd);
  const pending = scheddAd?.number("NumPendingClaims") ?? 0;
  // Many sites route to their private networks, so the addresses alone are not enough.
  if (!offers || !own || !(overdue || pending > 0)) return undefined;
  const isHidden = hiddenFrom(own, situation.schedd, situation.slots ?? []);
  const [first] = offers.free;
  if (!first || !offers.free.every(({ ad }) => isHidden(ad))) return undefined;
  const onlyFree = offers.matching.some(({ ad }) => !isHidden(ad));
  return {
    cause: "behind-nat",
    certain: false,
    answer: `The only ${onlyFree ? "free " : ""}slots that match it seem to be behind NAT without CCB, where the schedd cannot reach them.`,
    evidence: sentences(
      `${count(offers.free.length, "slot")} could start it (${namesOf(offers.free)}), yet it has been idle for ${duration(idleSeconds)}.`,
      `Each has a private address, such as ${addressOf(first.ad)?.hosts[0] ?? ""}, and no CCBID. The schedd is at ${own.hosts[0] ?? ""}.`,
      "No job of this schedd is running on their network.",
      pending > 0 && `The schedd is waiting for an answer to ${count(pending, "claim")}.`,
    ),
    cures: [
      "Set CCB_ADDRESS = $(COLLECTOR_HOST) on those machines, and restart HTCondor there. No port needs forwarding.",
      'To be sure first, look in the SchedLog for "Failed to send REQUEST_CLAIM".',
    ],
  };
};
