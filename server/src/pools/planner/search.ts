/** Each kind of goal, as a search that can be made within any budget of cores. */
import type { Evaluator } from "../../classad/evaluator";
import { count, someOf } from "../../text/wording";
import { describeMemory } from "../model/wording";
import type { Candidate } from "./candidates";
import { type Choice, chooseMachines } from "./choose";
import { hasSize, takesJob } from "./fit";
import type { Goal, JobGoal, MachinesGoal, Objective } from "./goal";
import { fewestCores } from "./knapsack";
import { searchGroups } from "./search-groups";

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
  const cure =
    fitting.length === 0
      ? whyNoneFits(goal, machines, terms)
      : `${usable.length > 0 ? `Ask for ${usable.length}` : "Wait for those"}, or ask less of each.`;
  return { impossible: `The pool has ${count(usable.length, "such machine")}${besides}. ${cure}` };
}

function whyNoneFits(goal: MachinesGoal, machines: readonly Candidate[], { evaluator }: Terms): string {
  if (machines.length === 0) return "All its machines have stopped reporting. Check them, and this machine's clock.";
  const large = machines.filter(hasSize({ ...goal, constraint: undefined }, evaluator));
  if (large.length > 0) return `Check the constraint: without it, ${large.length} would do.`;
  const most = (key: "cores" | "memoryMiB" | "gpus") => machines.reduce((top, each) => Math.max(top, each[key]), 0);
  const sizes = `${count(most("cores"), "core")}, ${describeMemory(most("memoryMiB"))} or ${count(most("gpus"), "GPU")}`;
  return `Ask less of each: none has more than ${sizes}.`;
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
