import type { Cause } from "../situation";

export const noSlots: Cause = ({ offers }) => {
  if (offers?.all.length !== 0) return undefined;
  return {
    cause: "no-slots",
    certain: true,
    answer: "The pool has no slots at all.",
    evidence: ["The collector lists no slot."],
    cures: ["Start a startd, and check that the collector lets it advertise."],
  };
};
