/** Whether a guest could run a job, and what the job would take of it. No I/O. */
import type { ClassAd } from "../../../classad/ad";
import { childrenOf, type Expr, qualifierOf } from "../../../classad/ast";
import type { Evaluator } from "../../../classad/evaluator";
import { printExpression } from "../../../classad/printer";
import { BeyondLimits } from "../../../classad/run";
import { Scope, truthOf } from "../../../classad/value";
import { clausesOf } from "../../../match/clauses";
import { MEMORY_STEP_MIB, toSlot } from "../../../pools/model/slot";
import { count, someOf } from "../../../text/wording";
import type { Room, WaitingJobs } from "../sight";

export function fitOf(job: ClassAd, slot: ClassAd, evaluator: Evaluator): Room & Pick<WaitingJobs, "obstacle"> {
  const { cpus, memoryMiB } = toSlot(slot);
  const asked = (name: string) => {
    const expr = job.lookup(name);
    const value = expr && evaluator.evaluate(expr, Scope.of(job, slot));
    return typeof value === "bigint" || typeof value === "number" ? Math.max(1, Math.ceil(Number(value))) : 1;
  };
  const unmet = (my: ClassAd, target: ClassAd) => {
    const scope = Scope.of(my, target);
    return clausesOf(my).find(({ expr }) => truthOf(evaluator.evaluate(expr, scope)) !== true)?.expr;
  };
  const obstacleTo = (size: Room) => {
    if (size.cores > cpus || size.memoryMiB > memoryMiB) {
      return `A guest offers jobs only ${count(cpus, "core")} and ${memoryMiB} MiB. Raise the fleet's cores or memoryMiB.`;
    }
    const required = unmet(job, slot);
    if (required)
      return `No guest would meet the requirement ${printExpression(required)}.${cureFor(required, job, slot)}`;
    const refusal = unmet(slot, job);
    return refusal && `A guest would refuse, by its ${printExpression(refusal)}.`;
  };
  try {
    const size = { cores: asked("RequestCpus"), memoryMiB: asked("RequestMemory") };
    const obstacle = obstacleTo(size);
    if (obstacle !== undefined) return { ...size, obstacle };
    return { ...size, memoryMiB: Math.min(memoryMiB, Math.ceil(size.memoryMiB / MEMORY_STEP_MIB) * MEMORY_STEP_MIB) };
  } catch (error) {
    // One user's expression must not stop the fleet.
    if (error instanceof BeyondLimits) return { cores: 1, memoryMiB: 1, obstacle: error.message };
    throw error;
  }
}

function cureFor(clause: Expr, job: ClassAd, slot: ClassAd): string {
  const unknown = [...new Set(askedOfSlot(clause, job))].filter((name) => !slot.lookup(name));
  return unknown.length > 0 ? ` If the image gives guests ${someOf(unknown)}, say so in the fleet's "advertises".` : "";
}

/** The attributes that this part of a job's requirements looks for in a slot. */
function askedOfSlot(expr: Expr, job: ClassAd): string[] {
  if (expr.kind === "reference") return job.lookup(expr.name.text) ? [] : [expr.name.text];
  if (expr.kind === "select") return qualifierOf(expr) === "target" ? [expr.name.text] : [];
  return childrenOf(expr).flatMap((child) => askedOfSlot(child, job));
}
