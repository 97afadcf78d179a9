/** The slots of a pool, as `condor_q -better-analyze` 25.7 sees them. */
import { type ClassAd, type Entry, Key } from "../classad/ad";
import { type Expr, literal } from "../classad/ast";
import { Projection } from "../classad/dump/projection";
import { itemsOf } from "../classad/functions/string-lists";
import { UNDEFINED } from "../classad/value";

const ATTRIBUTES = (
  "Name Requirements WithinResourceLimits PartitionableSlot DynamicSlot RemoteUser Offline " +
  "MachineResources SlotBrokenReason TotalSlot*"
).split(" ");
const IMPLIED = new Map([["availablegpus", ["AssignedGPUs", "OfflineGPUs", "GPUs_*"]]]);
const [PARTITIONABLE, DYNAMIC] = [new Key("PartitionableSlot"), new Key("DynamicSlot")];
const [REMOTE_USER, OFFLINE] = [new Key("RemoteUser"), new Key("Offline")];
const UNSET = literal(UNDEFINED);

/** What must be read of the slots' ads to match this job against them. */
export function projectionFor(job: ClassAd): Projection {
  const projection = new Projection(ATTRIBUTES, IMPLIED);
  // A slot may refer to any attribute of the job, and that back to the slot.
  for (const [, expr] of job.entries()) projection.include(expr);
  return projection;
}

export class Slot {
  readonly partitionable: boolean;
  /** Neither claimed nor powered down. */
  readonly available: boolean;
  private emptied: ClassAd | undefined;

  constructor(readonly ad: ClassAd) {
    this.partitionable = isTrue(ad.get(PARTITIONABLE));
    this.available = !ad.get(REMOTE_USER) && !isTrue(ad.get(OFFLINE));
  }

  /** The ad as it would be once the jobs of a partitionable slot have left. */
  get vacated(): ClassAd {
    const { ad } = this;
    return (this.emptied ??= this.partitionable ? ad.with([...wholeAmounts(ad), ...allGpus(ad)]) : ad);
  }
}

/** This does not depend on the job, so it serves any number of them. */
export function slotsOf(ads: readonly ClassAd[]): Slot[] {
  const all = ads.map((ad) => new Slot(ad));
  // A dynamic slot is counted as part of its parent, unless the parents were left out.
  const parents = all.filter((slot) => slot.partitionable || !isTrue(slot.ad.get(DYNAMIC)));
  return all.length - parents.length > 1 && !all.some((slot) => slot.partitionable) ? all : parents;
}

function isTrue(expr: Expr | undefined): boolean {
  return expr?.kind === "literal" && expr.value === true;
}

/** Nearly every machine lists the same resources, so the last list is kept. */
let resources = { list: "", totals: [] as (readonly [name: string, total: Key])[] };

function wholeAmounts(ad: ClassAd): Entry[] {
  const list = ad.string("MachineResources") ?? "Cpus Memory Disk";
  if (list !== resources.list) {
    resources = { list, totals: itemsOf(list).map((name) => [name, new Key(`TotalSlot${name}`)]) };
  }
  return resources.totals.map(([name, total]) => [name, ad.get(total) ?? UNSET]);
}

/** Each GPU's properties are a nested ad, and `AvailableGPUs` lists those that no job has. */
function allGpus(ad: ClassAd): Entry[] {
  const assigned = ad.string("AssignedGPUs");
  if (assigned === undefined) return [];
  const offline = itemsOf(ad.string("OfflineGPUs") ?? "");
  const items = itemsOf(assigned)
    .filter((id) => !offline.includes(id))
    .flatMap((id) => ad.lookup(`GPUs_${id.replace(/\W/g, "_")}`) ?? []);
  return [["AvailableGPUs", { kind: "list", start: 0, end: 0, items }]];
}
