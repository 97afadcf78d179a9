/** Fills free slots with waiting jobs, as a negotiator that knew no priorities or quotas would. */
import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";
import type { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { Scope, truthOf, type Value } from "../../classad/value";
import { MEMORY_STEP_MIB } from "../model/slot";

/** A startd rounds each request up to a step, unless MODIFY_REQUEST_EXPR_* says otherwise. */
const RESOURCES = [
  { name: "Cpus", step: 1, least: 1 },
  { name: "Memory", step: MEMORY_STEP_MIB, least: MEMORY_STEP_MIB },
  { name: "Disk", step: 1024, least: 0 },
  { name: "GPUs", step: 1, least: 0 },
] as const;
const [, MEMORY] = RESOURCES;

/** Waiting jobs that no slot can tell apart. */
export interface Kind {
  readonly ad: ClassAd;
  /** How many have no place yet. */
  left: number;
}

/** Why cores stay idle. */
export type Leftover = "stranded" | "unmatched" | "spare";

export class Packer {
  /** How many pairs of a job and a slot have been judged. */
  trials = 0;
  private readonly requirements: (scope: Scope) => Value;
  private readonly requests;

  constructor(private readonly evaluator: Evaluator) {
    this.requirements = this.attribute("Requirements");
    this.requests = RESOURCES.map((resource) => ({ ...resource, of: this.attribute(`Request${resource.name}`) }));
  }

  /** Takes the jobs that it places from their kinds, and says what becomes of the cores that are left. */
  fill(offer: ClassAd, kinds: readonly Kind[]): { readonly cpusLeft: number; readonly why: Leftover } {
    let slot = offer;
    for (const kind of kinds) {
      if (kind.left === 0 || !this.matches(kind.ad, slot)) continue;
      if (offer.string("SlotType") === "Partitionable") slot = this.carve(slot, kind);
      else [slot, kind.left] = [withAmounts(slot, [["Cpus", 0]]), kind.left - 1];
      if (slot.number("Cpus") === 0) return { cpusLeft: 0, why: "spare" };
    }
    return { cpusLeft: slot.number("Cpus") ?? 0, why: this.whyIdle(offer, slot, kinds) };
  }

  private whyIdle(offer: ClassAd, slot: ClassAd, kinds: readonly Kind[]): Leftover {
    const memory = slot.number("Memory") ?? 0;
    const whole = slot.number("TotalSlotMemory") ?? memory;
    if (whole > memory) {
      if (memory < MEMORY.least) return "stranded";
      const roomy = withAmounts(slot, [["Memory", whole]]);
      if (kinds.some(({ ad, left }) => left > 0 && this.matches(ad, roomy))) return "stranded";
    }
    const served = kinds.length === 0 || kinds.some(({ ad, left }) => left === 0 && this.matches(ad, offer));
    return served ? "spare" : "unmatched";
  }

  /** What is left of a partitionable slot once it has taken as many of the jobs as fit. */
  private carve(slot: ClassAd, kind: Kind): ClassAd {
    const scope = Scope.of(kind.ad, slot);
    const amounts = this.requests.flatMap(({ name, step, least, of }) => {
      const [has, asked] = [slot.number(name), of(scope)];
      const amount = typeof asked === "bigint" || typeof asked === "number" ? Number(asked) : 0;
      // A startd that gives each job a logical volume advertises the size of an extent.
      const quantum = name === "Disk" ? (slot.number("DiskQuantum") ?? 0) : 0;
      const unit = quantum > 0 ? quantum : step;
      const each = Math.max(least, Math.ceil(amount / unit) * unit);
      return has === undefined || each === 0 ? [] : { name, has, each };
    });
    const jobs = Math.min(kind.left, ...amounts.map(({ has, each }) => Math.floor(has / each)));
    kind.left -= jobs;
    return withAmounts(
      slot,
      amounts.map(({ name, has, each }) => [name, has - jobs * each]),
    );
  }

  private matches(job: ClassAd, slot: ClassAd): boolean {
    this.trials++;
    const accepts = (my: ClassAd, target: ClassAd) => truthOf(this.requirements(Scope.of(my, target))) === true;
    return accepts(job, slot) && accepts(slot, job);
  }

  private attribute(name: string): (scope: Scope) => Value {
    return this.evaluator.prepare(parseExpression(`MY.${name}`).expr);
  }
}

function withAmounts(slot: ClassAd, amounts: readonly (readonly [name: string, amount: number])[]): ClassAd {
  return slot.with(
    amounts.map(([name, amount]) => [name, literal(Number.isInteger(amount) ? BigInt(amount) : amount)]),
  );
}
