import { count } from "../../../text/wording";
import { sum } from "../../model/group";
import { describeMemory } from "../../model/wording";
import { changesTo } from "../offers";
import type { Cause } from "../situation";
import { numberOf } from "../values";

const RESOURCES = [
  ["Cpus", (amount: number) => count(amount, "core")],
  ["Memory", describeMemory],
  ["GPUs", (amount: number) => count(amount, "GPU")],
] as const;

/** The matching machines have enough free between them, and none has enough alone. */
export const fragmented: Cause = (situation) => {
  const { job, offers } = situation;
  if (!offers || offers.free.length > 0) return undefined;
  const parents = offers.matching.filter(({ partitionable, available }) => partitionable && available);
  const needs = RESOURCES.flatMap(([resource, describe]) => {
    const asked = numberOf(situation, `Request${resource}`, job) ?? 0;
    const free = parents.map(({ ad }) => numberOf(situation, resource, ad) ?? 0);
    return asked > 0 ? { asked, free, total: sum(free, (amount) => amount), describe } : [];
  });
  const fitsInOne = parents.some((_, index) => needs.every(({ asked, free }) => (free[index] ?? 0) >= asked));
  if (parents.length === 0 || fitsInOne || needs.some(({ asked, total }) => total < asked)) return undefined;
  return {
    cause: "fragmented",
    certain: true,
    answer: "The machines that match it have enough room between them, but no one machine has.",
    evidence: needs.map(({ asked, free, total, describe }) => {
      const most = free.reduce((a, b) => Math.max(a, b));
      return `It needs ${describe(asked)}. ${count(parents.length, "slot")} have ${describe(total)} free, at most ${describe(most)} in one.`;
    }),
    cures: [
      "Wait for running jobs to end. If the wait is long, drain a machine for it, since smaller jobs may take each gap as it opens. The defrag daemon does so routinely.",
      ...changesTo(offers),
    ],
  };
};
