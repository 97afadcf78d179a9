import { duration } from "../../../text/wording";
import type { Cause } from "../situation";

/** The negotiator learns whom to negotiate for from the Submitter ads alone. */
export const noSubmitterAd: Cause = ({ users, submitter, schedd, overdue, idleSeconds, rejection }) => {
  if (!users || submitter.ad || rejection || !overdue) return undefined;
  return {
    cause: "no-submitter-ad",
    certain: true,
    answer: `The negotiator does not know that ${submitter.name} has jobs on this schedd, so it never asks for them.`,
    evidence: [
      `The collector has no Submitter ad for ${submitter.name} from ${schedd}, after ${duration(idleSeconds)} of waiting.`,
    ],
    cures: [
      "Look in the SchedLog and the CollectorLog for refused updates. Check ALLOW_ADVERTISE_SCHEDD and COLLECTOR_REQUIREMENTS.",
      "If the schedd only flocks to this pool, it may not have turned to it yet: ask the job's own pool.",
    ],
  };
};
