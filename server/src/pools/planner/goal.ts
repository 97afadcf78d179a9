import type { ClassAd } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import { UserError } from "../../text/errors";
import { count } from "../../text/wording";
import type { DrainSpeed } from "../../tools/condor-drain";
import { describeMemory } from "../model/wording";

/** So many whole machines, each at least so large. */
export interface MachinesGoal {
  readonly kind: "machines";
  readonly count: number;
  readonly cores?: number;
  readonly memoryMiB?: number;
  readonly gpus?: number;
  /** Must be true of one of a machine's slots, once the machine is empty. */
  readonly constraint?: string;
}

/** All the machines that share a value, such as a rack. Without `value`, the best such group. */
export interface GroupGoal {
  readonly kind: "group";
  readonly attribute: string;
  readonly value?: string;
}

export interface JobGoal {
  readonly kind: "job";
  /** `SCHEDD#ID`, or a file's name. */
  readonly name: string;
  readonly ad: ClassAd;
}

export type Goal = MachinesGoal | GroupGoal | JobGoal;

export type Objective = "least-loss" | "soonest";

export interface DrainRequest {
  readonly goal: Goal;
  readonly objective?: Objective;
  readonly speed?: DrainSpeed;
  /** The most cores that may be draining at once: `256`, or `10%` of the pool's. */
  readonly cap?: string;
  /** Added to the drains' reason. */
  readonly note?: string;
}

export function checkGoal(goal: Goal): void {
  if (goal.kind === "group" && !/^[A-Za-z_]\w*$/.test(goal.attribute)) {
    throw new UserError(`"${goal.attribute}" is not an attribute's name. Use letters, digits and _ only.`);
  }
  if (goal.kind !== "machines") return;
  if (!Number.isInteger(goal.count) || goal.count < 1) throw new UserError("Ask for one or more whole machines.");
  const [problem] = parseExpression(goal.constraint ?? "true").findings;
  if (problem) throw new UserError(`The constraint is not a ClassAd expression. ${problem.message}`);
}

/** What follows "Free". */
export function describeGoal(goal: Goal): string {
  if (goal.kind === "job") return `room for job ${goal.name}`;
  if (goal.kind === "group") return `all machines ${goal.value === undefined ? "of one" : "of"} ${groupName(goal)}`;
  const { cores, memoryMiB, gpus, constraint } = goal;
  const sizes = [cores && count(cores, "core"), memoryMiB && describeMemory(memoryMiB), gpus && count(gpus, "GPU")];
  const size = sizes.filter(Boolean).join(", ");
  const where = constraint === undefined ? "" : ` where ${constraint}`;
  return `${count(goal.count, "whole machine")}${size && ` of at least ${size}`}${where}`;
}

export function groupName({ attribute, value }: Omit<GroupGoal, "kind">): string {
  return value === undefined ? attribute : `${attribute} ${value}`;
}

/** The `DrainReason`, by which a later plan knows these drains. It has no count, so that asking for more adds to them. */
export function reasonFor({ goal, note }: DrainRequest): string {
  return `poolkeeper plan-drain: ${purposeOf(goal)}${note ? ` (${note})` : ""}`;
}

function purposeOf(goal: Goal): string {
  if (goal.kind === "group") return `a whole ${goal.attribute.toLowerCase()}`;
  return goal.kind === "job" ? describeGoal(goal) : "whole machines";
}
