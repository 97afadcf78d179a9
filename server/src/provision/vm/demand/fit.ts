/** Whether a guest could run a job, and what the job would take of it. No I/O. */
import type { ClassAd } from "../../../classad/ad";
import type { Evaluator } from "../../../classad/evaluator";
import { printExpression } from "../../../classad/printer";
import { BeyondLimits } from "../../../classad/run";
import { Scope, truthOf } from "../../../classad/value";
import { clausesOf } from "../../../match/clauses";
import { toSlot } from "../../../pools/model/slot";
import { count } from "../../../text/wording";
import type { Room, WaitingJobs } from "../sight";

/** A partitionable slot rounds a request up to this, unless it would then no longer fit. */
const MEMORY_STEP_MIB = 128;

export function fitOf(job: ClassAd, slot: ClassAd, evaluator: Evaluator): Room & Pick<WaitingJobs, "obstacle"> {
  const { cpus, memoryMiB } = toSlot(slot);
  const asked = (name: string) => {
    const expr = job.lookup(name);
    const value = expr && evaluator.evaluate(expr, Scope.of(job, slot));
    return typeof value === "bigint" || typeof value === "number" ? Math.max(1, Math.ceil(Number(value))) : 1;
  };
  const unmet = (my: ClassAd, target: ClassAd) => {
    const scope = Scope.of(my, target);
    const clause = clausesOf(my).find(({ expr }) => truthOf(evaluator.evaluate(expr, scope)) !== true);
    return clause && printExpression(clause.expr);
  };
  const obstacleTo = (size: Room) => {
    if (size.cores > cpus || size.memoryMiB > memoryMiB) {
      return `A guest offers jobs only ${count(cpus, "core")} and ${memoryMiB} MiB. Raise the fleet's cores or memoryMiB.`;
    }
    const required = unmet(job, slot);
    if (required !== undefined) return `No guest would meet the requirement ${required}.`;
    const refusal = unmet(slot, job);
    return refusal === undefined ? undefined : `A guest would refuse, by its ${refusal}.`;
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
