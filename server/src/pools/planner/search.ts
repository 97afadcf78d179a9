/** Each kind of goal, as a search that can be made within any budget of cores. */
import type { Evaluator } from "../../classad/evaluator";
import { count, someOf } from "../../text/wording";
import { groupBy } from "../model/group";
import type { Candidate } from "./candidates";
import { type Choice, choiceOf, chooseMachines, compareBy } from "./choose";
import { hasSize, takesJob, valueOn } from "./fit";
import { type Goal, type GroupGoal, groupName, type JobGoal, type MachinesGoal, type Objective } from "./goal";
import { fewestCores } from "./knapsack";

export interface Solution extends Choice {
  /** Those that are draining already, and serve the goal. */
  readonly underWay: readonly Candidate[];
  /** The value that the machines share. */
  readonly group?: string;
}

export type Search =
  | { readonly best: (budget: number) => Solution | undefined; readonly fewestCores: number }
  /** No cap would do. The sentences say what would. */
  | { readonly impossible: string }
  | { readonly needless: string };

export interface Terms {
  readonly objective: Objective;
  readonly reason: string;
  readonly evaluator: Evaluator;
}

export function searchFor(goal: Goal, machines: readonly Candidate[], terms: Terms): Search {
  if (machines.length === 0) return { impossible: "The pool lists no machine. Check that its startds report to it." };
  if (goal.kind === "group") return searchGroups(goal, machines, terms);
  const heard = machines.filter(({ silent }) => !silent);
  return goal.kind === "job" ? searchRoom(goal, heard, terms) : searchMachines(goal, heard, terms);
}

function searchMachines(goal: MachinesGoal, machines: readonly Candidate[], terms: Terms): Search {
  const fitting = machines.filter(hasSize(goal, terms.evaluator));
  const usable = fitting.filter((machine) => !machine.draining || machine.drainReason === terms.reason);
  if (usable.length >= goal.count) return searchAmong(usable, goal.count, terms);

  const taken = fitting.length - usable.length;
  const besides = taken > 0 ? `, besides ${taken} draining for another reason` : "";
  const largest = machines.reduce((most, { cores }) => Math.max(most, cores), 0);
  const cure =
    usable.length > 0
      ? `Ask for ${usable.length}, or ask less of each.`
      : `Ask less of each: the largest has ${count(largest, "core")}.`;
  return { impossible: `The pool has ${count(usable.length, "such machine")}${besides}. ${cure}` };
}

function searchRoom({ ad }: JobGoal, machines: readonly Candidate[], terms: Terms): Search {
  // A draining machine shows no START, so its reason is all there is to go by.
  const ours = machines.filter(({ draining, drainReason }) => draining && drainReason === terms.reason);
  if (ours.length > 0) return searchAmong(ours, 1, terms);

  const takes = takesJob(ad, terms.evaluator);
  const open = machines.filter(({ draining }) => !draining);
  const ready = open.filter(takes.now).map(({ name }) => name);
  if (ready.length > 0) {
    return { needless: `There is room for it now, on ${someOf(ready, 3)}. If it stays idle, ask why it is.` };
  }
  const fitting = open.filter(takes.onceEmpty);
  if (fitting.length > 0) return searchAmong(fitting, 1, terms);
  const unseen = open.length < machines.length ? " Machines that are draining cannot be judged." : "";
  return {
    impossible: `No machine would match it even when empty. Ask why it is idle, to see what to change.${unseen}`,
  };
}

function searchAmong(usable: readonly Candidate[], wanted: number, { objective }: Terms): Search {
  const ours = usable.filter(({ draining }) => draining);
  const underWay = chooseMachines(ours, Math.min(wanted, ours.length), Infinity, "soonest")?.machines ?? [];
  const [open, missing] = [usable.filter(({ draining }) => !draining), wanted - underWay.length];
  return {
    fewestCores: fewestCores(open, missing),
    best(budget) {
      const choice = chooseMachines(open, missing, budget, objective);
      return choice && { ...choice, underWay };
    },
  };
}

function searchGroups(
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
