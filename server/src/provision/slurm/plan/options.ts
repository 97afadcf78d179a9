/** The ways in which a job could get its nodes. */
import type { Caps } from "./caps";
import type { Order } from "./drafts";
import type { Features } from "./features";
import { unevenShape, wholeMachines } from "./machines";
import type { Room, Rooms } from "./rooms";
import { nodeCounts, type Shape, shapeOn, wantsWholeMachine } from "./shapes";
import type { Slots } from "./slots";
import type { Want } from "./waiting";

/** A shape with the rooms that there are for it. `sizes` is what they leave for new pilots. */
export interface Option extends Order {
  readonly shape: Shape;
  readonly rooms: readonly (Room | undefined)[];
  /** What all its pilots take of the pool, old and new. */
  readonly pilots: Shape;
}

export class Options {
  constructor(
    private readonly caps: Caps,
    private readonly slots: Slots,
    private readonly rooms: Rooms,
  ) {}

  /** The best first. */
  *of(want: Want): Generator<Option> {
    const { demand } = want.job;
    const counts = nodeCounts(demand, this.caps.pilots + this.rooms.all.length);
    const allowed = (nodes: number) => Math.min(Math.max(nodes, demand.minNodes), demand.maxNodes);
    // A job that could be laid out in several ways keeps to the one that its pilots were launched for.
    const begun = counts.length > 1 ? this.rooms.all.find(({ pilot }) => pilot?.gang?.job === want.gang) : undefined;
    const kept = begun?.pilot?.gang?.size;
    for (const nodes of new Set([allowed(kept ?? 0), ...counts])) {
      const shape = shapeOn(nodes, demand);
      yield* want.choices.map((features) => this.option(want, shape, features));
    }
    yield* this.uneven(want, allowed(kept ?? this.caps.pilots));
  }

  /** On as many nodes as the job may have, whatever the caps. */
  widest(want: Want): Option[] {
    const { demand } = want.job;
    return want.choices.map((features) => this.option(want, shapeOn(demand.maxNodes, demand), features));
  }

  private *uneven(want: Want, nodes: number): Generator<Option> {
    const { demand } = want.job;
    if (nodes === 1 || nodes >= demand.tasks) return;
    for (const features of want.choices) {
      if (this.slots.couldHold(shapeOn(nodes, demand), features)) continue;
      const shape = unevenShape(nodes, demand, this.slots.totals(features, nodes));
      if (shape) yield this.option(want, shape, features);
    }
  }

  private option(want: Want, shape: Shape, features: Features): Option {
    const { demand } = want.job;
    const rooms = this.rooms.find(want, shape, features);
    // Slurm takes any idle node that holds the shape, so only new pilots can be made whole machines.
    const grown = wantsWholeMachine(demand)
      ? wholeMachines(shape, demand, this.slots.totals(features, 1), this.caps.cores)
      : shape;
    const sizes = grown.filter((_, index) => !rooms[index]);
    const pilots = grown.filter((_, index) => !rooms[index] || rooms[index].pilot);
    return { shape, features, rooms, nodes: shape.length, sizes, pilots };
  }
}
