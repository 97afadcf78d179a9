/** Reads as little of a pool as matching a pilot needs. Whole ads would be some twenty times as much. */
import type { ClassAd } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { Projection } from "../../classad/dump/projection";
import { parseExpression } from "../../classad/parser";
import { SLOT_ATTRIBUTES } from "../../pools/model/slot";
import type { Guest } from "./guest";
import { ROOM_ATTRIBUTES } from "./room/drains";

const LASTING = 'SlotType =!= "Dynamic"';
const ALWAYS = [
  ...SLOT_ATTRIBUTES,
  ...ROOM_ATTRIBUTES,
  ...["Requirements", "PartitionableSlot", "MachineResources", "Offline", "Absent", "LastHeardFrom"],
  ...["Arch", "OpSys", "FileSystemDomain"],
  ...["Cpus", "Memory", "Disk", "GPUs", "Swap"].map((resource) => `TotalSlot${resource}`),
];

/** Only spares queries: one that is too small is noticed, and grows. */
const projections = new WeakMap<Guest, Projection>();

/** The slots that outlast their jobs, with all that a match with `probe` can reach. */
export async function readSlotsFor(guest: Guest, probe: ClassAd, signal?: AbortSignal): Promise<readonly ClassAd[]> {
  const projection = projections.get(guest) ?? firstProjection(guest, probe);
  projections.set(guest, projection);
  for (;;) {
    const { size } = projection;
    const attributes = size === Infinity ? undefined : [...projection.names].filter((name) => /^\w+$/.test(name));
    const slots = await guest.pool.source.slots({ constraint: LASTING, attributes }, signal);
    if (attributes) for (const expr of expressionsIn(slots, attributes)) projection.include(expr);
    if (projection.size === size) return slots;
  }
}

/** Enough to find the controller's own drains, when no pilot is wanted. */
export function readDrainingSlots({ pool }: Guest, signal?: AbortSignal): Promise<readonly ClassAd[]> {
  return pool.source.slots({ constraint: `${LASTING} && Draining =?= true`, attributes: ALWAYS }, signal);
}

function firstProjection({ settings }: Guest, probe: ClassAd): Projection {
  const projection = new Projection([...ALWAYS, "START", "WithinResourceLimits"]);
  for (const [, expr] of probe.entries()) projection.include(expr);
  for (const text of [...Object.values(settings.features), settings.rackAttribute ?? "undefined"]) {
    projection.include(parseExpression(text).expr);
  }
  return projection;
}

/** The ads of one answer share their equal expressions, so these are few. */
function expressionsIn(slots: readonly ClassAd[], attributes: readonly string[]): Set<Expr> {
  const found = new Set<Expr>();
  for (const ad of slots) {
    for (const name of attributes) {
      const expr = ad.lookup(name);
      if (expr && expr.kind !== "literal") found.add(expr);
    }
  }
  return found;
}
