/** Which machines would serve a goal, once they are empty. */
import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";
import type { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { printValue } from "../../classad/printer";
import { ERROR, Scope, truthOf, UNDEFINED } from "../../classad/value";
import { Slot } from "../../match/slots";
import { isFree, isInUse, toSlot } from "../model/slot";
import type { Candidate } from "./candidates";
import type { MachinesGoal } from "./goal";

type Test = (machine: Candidate) => boolean;

const UNCLAIMED = [
  ["State", literal("Unclaimed")],
  ["Activity", literal("Idle")],
  ["RemoteUser", literal(UNDEFINED)],
] as const;

export function hasSize({ cores = 0, memoryMiB = 0, gpus = 0, constraint }: MachinesGoal, evaluator: Evaluator): Test {
  const evaluate = evaluator.prepare(parseExpression(constraint ?? "true").expr);
  const passes = (ad: ClassAd) => truthOf(evaluate(Scope.of(emptied(ad)))) === true;
  return (machine) =>
    machine.cores >= cores &&
    machine.memoryMiB >= memoryMiB &&
    machine.gpus >= gpus &&
    (constraint === undefined || machine.lasting.some(passes));
}

/** Whether the job and one of a machine's slots accept each other. */
export function takesJob(job: ClassAd, evaluator: Evaluator): { readonly now: Test; readonly onceEmpty: Test } {
  const evaluate = evaluator.prepare(parseExpression("MY.Requirements").expr);
  const accepts = (my: ClassAd, target: ClassAd) => truthOf(evaluate(Scope.of(my, target))) === true;
  const matches = (slot: ClassAd) => accepts(job, slot) && accepts(slot, job);
  return {
    now: ({ lasting }) => lasting.some((ad) => isFree(toSlot(ad)) && matches(ad)),
    onceEmpty: ({ lasting }) => lasting.some((ad) => matches(emptied(ad))),
  };
}

/** The value as it is shown and typed. Undefined if none of the machine's slots has one. */
export function valueOn({ lasting }: Candidate, attribute: string, evaluator: Evaluator): string | undefined {
  for (const ad of lasting) {
    const expr = ad.lookup(attribute);
    const value = expr ? evaluator.evaluate(expr, Scope.of(ad)) : UNDEFINED;
    if (value !== UNDEFINED && value !== ERROR) return typeof value === "string" ? value : printValue(value);
  }
  return undefined;
}

/** A slot's ad as it would be with no job. */
export function emptied(ad: ClassAd): ClassAd {
  const slot = toSlot(ad);
  const { vacated } = new Slot(ad);
  // One that an earlier plan drained must still meet that plan's constraint.
  return isInUse(slot) || slot.draining ? vacated.with(UNCLAIMED) : vacated;
}
