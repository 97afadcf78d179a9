import { rounded } from "../finding";
import type { Cause } from "../situation";

/** The negotiator skips a user who is at their ceiling, so their jobs are given no reason. */
export const userCeiling: Cause = ({ submitter: { name, account } }) => {
  const [ceiling, used] = [account?.number("Ceiling") ?? -1, account?.number("WeightedResourcesUsed") ?? 0];
  if (ceiling < 0 || used < ceiling) return undefined;
  return {
    cause: "user-ceiling",
    certain: true,
    answer: `${name} has reached the ceiling on how much of the pool they may use.`,
    evidence: [`They use ${rounded(used)}, and their ceiling is ${ceiling}.`],
    cures: [
      "Wait for one of their jobs to end.",
      `Or raise the ceiling: condor_userprio -setceiling ${account?.string("Name") ?? name} NUMBER.`,
    ],
  };
};
