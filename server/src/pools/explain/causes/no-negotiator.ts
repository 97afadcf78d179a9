import { duration } from "../../../text/wording";
import { SILENT_SECONDS } from "../../model/health";
import { sentences } from "../finding";
import type { Cause } from "../situation";

export const noNegotiator: Cause = ({ negotiators, rejection, now }) => {
  if (!negotiators) return undefined;
  const silence = Math.min(...negotiators.map(({ ad }) => now - (ad.number("LastHeardFrom") ?? now)));
  if (silence <= SILENT_SECONDS) return undefined;
  const isListed = negotiators.length > 0;
  return {
    cause: "no-negotiator",
    certain: !isListed && !rejection,
    answer: "No negotiator is at work in the pool, so no job is being matched.",
    evidence: sentences(
      isListed ? `The negotiator was last heard from ${duration(silence)} ago.` : "The collector lists no negotiator.",
      rejection && `One was at work until lately. ${rejection.sentence}`,
    ),
    cures: sentences(
      "Start the negotiator on the central manager. Its MasterLog and NegotiatorLog say why it stopped.",
      !isListed && "If this collector only gathers other pools' ads, ask the job's own pool.",
    ),
  };
};
