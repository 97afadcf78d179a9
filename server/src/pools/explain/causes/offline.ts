import { count } from "../../../text/wording";
import { namesOf } from "../offers";
import type { Cause } from "../situation";

export const offline: Cause = ({ offers }) => {
  const matching = offers?.matching ?? [];
  if (matching.length === 0 || !matching.every(({ ad }) => ad.boolean("Offline"))) return undefined;
  return {
    cause: "offline",
    certain: true,
    answer: "The only machines that match it are powered down.",
    evidence: [`It matches ${count(matching.length, "offline slot")}: ${namesOf(matching)}.`],
    cures: ["Wake one. The rooster daemon does so when a job matches it."],
  };
};
