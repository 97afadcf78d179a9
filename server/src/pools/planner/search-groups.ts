import { someOf } from "../../text/wording";
import { groupBy } from "../model/group";
import type { Candidate } from "./candidates";
import { choiceOf, compareBy } from "./choose";
import { valueOn } from "./fit";
import { type GroupGoal, groupName } from "./goal";
import type { Search, Terms } from "./search";

export function searchGroups(
  goal: GroupGoal,
  machines: readonly Candidate[],
  { objective, reason, evaluator }: Terms,
): Search {
  const members = machines.flatMap((machine) => {
    const value = valueOn(machine, goal.attribute, evaluator);
    return value === undefined ? [] : { machine, value };
  });
  // As == compares strings.
  const byValue = groupBy(
    members,
    ({ value }) => value.toLowerCase(),
    (alike) =>
      toSolution(
        alike.map(({ machine }) => machine),
        alike[0].value,
      ),
  );
  const groups = [...byValue.values()];
  if (groups.length === 0) {
    return { impossible: `No machine has ${goal.attribute}. Check its spelling, and that STARTD_ATTRS lists it.` };
  }
  const named = goal.value === undefined ? undefined : byValue.get(goal.value.toLowerCase());
  if (goal.value !== undefined && !named) {
    return {
      impossible: `No machine is of ${groupName(goal)}. There are: ${someOf(groups.map(({ group }) => group))}.`,
    };
  }
  const begun = groups.filter(({ underWay }) => underWay.some(({ drainReason }) => drainReason === reason));
  // One that is already out for another purpose would look free, and one that is silent would look cheap.
  const sound = groups.filter((group) => group.machines.length > 0 && !group.machines.some(({ silent }) => silent));
  const eligible = named ? [named] : begun.length > 0 ? begun : sound;
  if (eligible.length === 0) {
    return { impossible: `Every ${goal.attribute} is draining already, or has a silent machine. Name one.` };
  }
  const ranked = eligible.toSorted((a, b) => compareBy(objective, a, b) || a.cores - b.cores);
  return {
    fewestCores: ranked.reduce((least, { cores }) => Math.min(least, cores), Infinity),
    best: (budget) => ranked.find(({ cores }) => cores <= budget),
  };
}

/** A group is free only when those that were draining already are too. Their work is lost either way. */
function toSolution(machines: readonly Candidate[], group: string) {
  const { freeInSeconds, machines: all } = choiceOf(machines);
  const underWay = all.filter(({ draining }) => draining);
  return { ...choiceOf(all.filter(({ draining }) => !draining)), freeInSeconds, underWay, group };
}
