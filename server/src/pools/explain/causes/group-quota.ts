import type { ClassAd } from "../../../classad/ad";
import { rounded, sentences } from "../finding";
import type { Cause, Situation } from "../situation";
import { numberOf } from "../values";

export const groupQuota: Cause = (situation) => {
  const { job, accounts, rejection } = situation;
  const needed = numberOf(situation, "RequestCpus", job) ?? 1;
  const groups = accounts.filter((ad) => ad.boolean("IsAccountingGroup")).map(toGroup);
  const full = groupsAbove(situation, groups).filter(({ used, quota }) => used + needed > quota);
  const strict = full.find(({ takesSurplus }) => !takesSurplus);
  // A group that may take surplus is held to its quota only when there is none, which only the negotiator can say.
  const group = strict ?? (rejection?.reason === "submitter limit exceeded" ? full[0] : undefined);
  if (!group) return undefined;
  const { name, used, quota } = group;
  return {
    cause: "group-quota",
    certain: strict !== undefined,
    answer:
      needed > quota
        ? `It needs more than the whole quota of its group, ${name}.`
        : `Its group, ${name}, has used up its quota.`,
    evidence: sentences(
      `The group uses ${rounded(used)} of a quota of ${rounded(quota)}, and the job needs ${needed} more.`,
      strict ? "The group may not take what others leave unused." : "The group may take surplus, but got too little.",
      rejection?.sentence,
    ),
    cures: sentences(
      needed <= quota && "Wait for one of the group's jobs to end.",
      `Raise GROUP_QUOTA_${name} or GROUP_QUOTA_DYNAMIC_${name} on the negotiator.`,
      strict && `Or set GROUP_ACCEPT_SURPLUS_${name} = true.`,
    ),
  };
};

type Group = ReturnType<typeof toGroup>;

/** With its subgroups. */
function toGroup(ad: ClassAd) {
  return {
    name: ad.string("Name") ?? "",
    used: ad.number("HierWeightedResourcesUsed") ?? ad.number("WeightedResourcesUsed") ?? 0,
    quota: ad.number("SubtreeQuota") ?? ad.number("EffectiveQuota") ?? Infinity,
    takesSurplus: ad.string("SurplusPolicy") !== "no",
  };
}

/** The submitter `physics.hep.alice` is in `physics.hep`, and so in `physics`. The nearest comes first. */
function groupsAbove({ submitter }: Situation, groups: readonly Group[]): Group[] {
  return groups
    .filter(({ name }) => submitter.name.toLowerCase().startsWith(`${name.toLowerCase()}.`))
    .sort((a, b) => b.name.length - a.name.length);
}
