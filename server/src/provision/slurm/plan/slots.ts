import { partition } from "../../../pools/model/group";
import { MEMORY_STEP_MIB } from "../../../pools/model/slot";
import type { Capacity, Size } from "../model";
import { type Features, offers } from "./features";
import type { Shape } from "./shapes";
import { fits, minus, NOTHING, plus } from "./size";

export interface Slot extends Capacity {
  /** What is still free, once the pilots that were counted so far have started. */
  left: Size;
}

/** The pool as the plan expects it to fill. HTCondor does the real matching, so this is only ever a forecast. */
export class Slots {
  private readonly open: Slot[];
  private readonly mostFreeCores: number;
  private readonly kinds: (readonly Capacity[])[];

  constructor(capacity: readonly Capacity[]) {
    this.kinds = [
      ...partition(capacity, (slot) => JSON.stringify([slot.total, slot.partitionable, slot.features])).values(),
    ];
    this.open = capacity.filter(({ free }) => free.cores > 0).map((slot) => ({ ...slot, left: slot.free }));
    this.open.sort(roomiestFirst);
    this.mostFreeCores = this.open.reduce((most, { free }) => Math.max(most, free.cores), 0);
  }

  /** Whether the pool could hold all these pilots at once if it were empty. */
  couldHold(sizes: Shape, features: Features): boolean {
    return fill(sizes, features, this.someOfEachKind(sizes.length), ({ total }) => total) !== undefined;
  }

  /** The slots with these features, at most so many of a kind. Each total is the most that a pilot can ask of it. */
  totals(features: Features, most: number): Capacity[] {
    return [...this.someOfEachKind(most)]
      .filter((slot) => offers(slot.features, features))
      .map((slot) => (slot.partitionable ? { ...slot, total: roundedDown(slot.total) } : slot));
  }

  /** A slot for each pilot, if all could start now. They share a rack if one has the room, `near` before others. */
  find(sizes: Shape, features: Features, near?: string): Slot[] | undefined {
    if (sizes.some(({ cores }) => cores > this.mostFreeCores)) return undefined;
    const among = (slots: readonly Slot[]) => fill(sizes, features, slots, ({ left }) => left);
    const anywhere = among(this.open);
    if (!anywhere || (sizes.length === 1 && near === undefined)) return anywhere;
    const racks = partition(this.open, ({ rack = "" }) => rack);
    for (const rack of new Set([near, ...racks.keys()])) {
      const together = rack ? among(racks.get(rack) ?? []) : undefined;
      if (together) return together;
    }
    return anywhere;
  }

  take(slot: Slot, size: Size): void {
    slot.left = leftAfter(slot, slot.left, size);
    this.open.sort(roomiestFirst);
  }

  /** Makes a pilot that was counted in this slot bigger, if there is room. */
  enlarge(slot: Slot, from: Size, to: Size): boolean {
    const room = slot.partitionable ? plus(slot.left, carved(slot, from)) : slot.free;
    if (!fits(carved(slot, to), room)) return false;
    slot.left = leftAfter(slot, room, to);
    return true;
  }

  /** A large pool has few kinds of machine, and no more of a kind can matter than there are pilots. */
  private *someOfEachKind(most: number): Generator<Capacity> {
    for (const alike of this.kinds) yield* alike.slice(0, most);
  }
}

/** Machines with GPUs come last, so that they are kept for those who need them. */
const roomiestFirst = (a: Slot, b: Slot) =>
  Math.sign(a.total.gpus) - Math.sign(b.total.gpus) || b.left.cores - a.left.cores;

function carved({ partitionable }: Capacity, size: Size): Size {
  return partitionable ? { ...size, memoryMiB: Math.ceil(size.memoryMiB / MEMORY_STEP_MIB) * MEMORY_STEP_MIB } : size;
}

const roundedDown = (size: Size): Size => ({ ...size, memoryMiB: size.memoryMiB - (size.memoryMiB % MEMORY_STEP_MIB) });

const leftAfter = (slot: Capacity, room: Size, size: Size) =>
  slot.partitionable ? minus(room, carved(slot, size)) : NOTHING;

/** Fills one slot after another. The answer has a slot for each size, in their order. */
function fill<Each extends Capacity>(
  sizes: Shape,
  features: Features,
  slots: Iterable<Each>,
  roomOf: (slot: Each) => Size,
): Each[] | undefined {
  const homeless = new Map(sizes.entries());
  const homes: Each[] = [];
  const smallest = sizes.at(-1) ?? NOTHING;
  for (const slot of slots) {
    if (homeless.size === 0) break;
    let room = roomOf(slot);
    if (!fits(smallest, room) || !offers(slot.features, features)) continue;
    for (const [index, size] of homeless) {
      if (!fits(smallest, room)) break;
      if (!fits(carved(slot, size), room)) continue;
      room = leftAfter(slot, room, size);
      homes[index] = slot;
      homeless.delete(index);
    }
  }
  return homeless.size === 0 ? homes : undefined;
}
