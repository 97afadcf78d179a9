/** The slots of a pool, as `condor_q -better-analyze` 25.7 sees them. */
import type { ClassAd } from "../classad/ad";
import { type Expr, literal } from "../classad/ast";
import { Projection } from "../classad/dump/projection";
import { itemsOf } from "../classad/functions/string-lists";
import { parseExpression } from "../classad/parser";
import { UNDEFINED } from "../classad/value";

export interface Slot {
  readonly ad: ClassAd;
  /** Neither claimed nor powered down. */
  readonly available: boolean;
  /** For a partitionable slot: its ad once its jobs have left. */
  readonly vacated?: ClassAd;
}

const UNSET = literal(UNDEFINED);
const ATTRIBUTES = (
  "Name Requirements WithinResourceLimits PartitionableSlot DynamicSlot RemoteUser Offline " +
  "MachineResources AssignedGPUs OfflineGPUs"
).split(" ");

/** What must be read of the slots' ads to match this job against them. */
export function projectionFor(job: ClassAd): Projection {
  const projection = new Projection(ATTRIBUTES, ["TotalSlot", "GPUs_"]);
  // A slot may refer to any attribute of the job, and that back to the slot.
  for (const [, expr] of job.entries()) projection.include(expr);
  return projection;
}

/** This does not depend on the job, so it serves any number of them. */
export function slotsOf(ads: readonly ClassAd[]): Slot[] {
  const isPartitionable = (ad: ClassAd) => ad.boolean("PartitionableSlot") === true;
  const isDynamic = (ad: ClassAd) => ad.boolean("DynamicSlot") === true && !isPartitionable(ad);
  // A dynamic slot is counted as part of its parent, unless the parents were left out.
  const orphans = !ads.some(isPartitionable) && ads.filter(isDynamic).length > 1;
  return ads
    .filter((ad) => orphans || !isDynamic(ad))
    .map((ad) => ({
      ad,
      available: ad.string("RemoteUser") === undefined && ad.boolean("Offline") !== true,
      vacated: isPartitionable(ad) ? ad.with(wholeResources(ad)) : undefined,
    }));
}

function wholeResources(ad: ClassAd): [string, Expr][] {
  const resources = (ad.string("MachineResources") ?? "Cpus Memory Disk").match(/\w+/g) ?? [];
  const entries = resources.map((name): [string, Expr] => [name, ad.lookup(`TotalSlot${name}`) ?? UNSET]);
  const assigned = ad.string("AssignedGPUs");
  if (assigned === undefined) return entries;

  // Each GPU's properties are a nested ad, and AvailableGPUs lists those that no job has.
  const offline = itemsOf(ad.string("OfflineGPUs") ?? "");
  const names = itemsOf(assigned)
    .filter((id) => !offline.includes(id))
    .map((id) => `GPUs_${id.replace(/\W/g, "_")}`)
    .filter((name) => ad.lookup(name));
  return [...entries, ["AvailableGPUs", parseExpression(`{${names.join(", ")}}`).expr]];
}
