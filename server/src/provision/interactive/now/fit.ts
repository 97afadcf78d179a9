/**
 * Whether a job can run where some others do now. No I/O. The startd gives the victims' slots back to their parent, and
 * cuts a new one from it. It judges only then, when the victims are dead, and nothing looks at the job's requirements.
 */
import type { ClassAd, Entry } from "../../../classad/ad";
import { literal } from "../../../classad/ast";
import type { Evaluator } from "../../../classad/evaluator";
import { itemsOf } from "../../../classad/functions/string-lists";
import { printExpression } from "../../../classad/printer";
import { BeyondLimits } from "../../../classad/run";
import { Scope, truthOf } from "../../../classad/value";
import { clausesOf } from "../../../match/clauses";
import { Slot } from "../../../match/slots";

/** Slots are not given a share of it. */
const SWAP = "swap";
const UNITS = new Map([
  ["cpus", "cores"],
  ["memory", "MiB of memory"],
  ["disk", "KiB of disk"],
]);

/** The parent, with nothing to offer but these slots. What else it has free may be gone by the time that it is asked. */
export function offerOf(parent: ClassAd, slots: readonly ClassAd[]): ClassAd {
  const amounts = resourcesOf(parent).map((name): Entry => {
    const sum = slots.reduce((total, slot) => total + (slot.number(name) ?? 0), 0);
    return [name, literal(Number.isInteger(sum) ? BigInt(sum) : sum)];
  });
  const assigned = slots.flatMap((slot) => slot.string("AssignedGPUs") ?? []).join(",");
  const gpus = new Slot(parent.with([["AssignedGPUs", literal(assigned)]])).vacated.lookup("AvailableGPUs");
  return parent.with(gpus && parent.lookup("AvailableGPUs") ? [...amounts, ["AvailableGPUs", gpus]] : amounts);
}

/** Why the job cannot run on the offer, as the end of a sentence. */
export function obstacleTo(job: ClassAd, offer: ClassAd, evaluator: Evaluator): string | undefined {
  const unmet = (my: ClassAd, target: ClassAd) => {
    const scope = Scope.of(my, target);
    const clause = clausesOf(my).find(({ expr }) => truthOf(evaluator.evaluate(expr, scope)) !== true);
    return clause && printExpression(clause.expr);
  };
  try {
    const shortage = shortageOf(job, offer, evaluator);
    if (shortage !== undefined) return shortage;
    const required = unmet(job, offer);
    if (required !== undefined) return `the job's requirement ${required} is not met`;
    const refusal = unmet(offer, job);
    return refusal === undefined ? undefined : `the slot refuses the job, by its ${refusal}`;
  } catch (error) {
    if (error instanceof BeyondLimits) return "the requirements are too large to evaluate";
    throw error;
  }
}

/** Undefined if the job does not say, or says something that is no number. */
export function requestOf(job: ClassAd, resource: string, offer: ClassAd, evaluator: Evaluator): number | undefined {
  const expr = job.lookup(`Request${resource}`);
  const value = expr && evaluator.evaluate(expr, Scope.of(job, offer));
  return typeof value === "bigint" || typeof value === "number" ? Number(value) : undefined;
}

function shortageOf(job: ClassAd, offer: ClassAd, evaluator: Evaluator): string | undefined {
  for (const name of resourcesOf(offer)) {
    const [asked, offered] = [requestOf(job, name, offer, evaluator), offer.number(name) ?? 0];
    if (asked === undefined && /^(memory|disk)$/i.test(name)) return `the job's Request${name} is not a number`;
    if (asked !== undefined && asked > offered) {
      return `the job asks for ${asked} ${UNITS.get(name.toLowerCase()) ?? name}, and would get ${offered}`;
    }
  }
  return undefined;
}

function resourcesOf(slot: ClassAd): string[] {
  return itemsOf(slot.string("MachineResources") ?? "Cpus Memory Disk").filter((name) => name.toLowerCase() !== SWAP);
}
