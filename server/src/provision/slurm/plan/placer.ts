/** Finds one job at a time its nodes: among those that there are or will be, or else from new pilots. */
import { count, duration, someOf } from "../../../text/wording";
import type { World } from "../model";
import { capPassed, usageOf } from "./caps";
import type { Drafts, Order } from "./drafts";
import type { Features } from "./features";
import { type Room, type Rooms, SCHEDULING_SECONDS } from "./rooms";
import { describeDemand, nodeCounts, type Shape, shapeOn } from "./shapes";
import type { Slots } from "./slots";
import type { Setback } from "./tries";
import { never, notHelped, type Obstacle, type Want } from "./waiting";

/** After this many tries, that a gang seems to fit the free slots is no reason to cut its pause short. */
const HOPEFUL_TRIES = 2;

export interface Placement {
  readonly rooms: readonly Room[];
  readonly launched: boolean;
}

/** A shape with the rooms that there are for it. `sizes` is what they leave for new pilots. */
interface Option extends Order {
  readonly shape: Shape;
  readonly rooms: readonly (Room | undefined)[];
}

export class Placer {
  /** The one job of several nodes that may wait for slots. Two could each hold what the other lacks. */
  private gathering?: Want;

  constructor(
    private readonly world: World,
    private readonly slots: Slots,
    private readonly rooms: Rooms,
    private readonly drafts: Drafts,
  ) {}

  /** Places the job, or one more task of an array. With `atOnce`, it launches no pilot that would have to wait. */
  place(want: Want, setback: Setback | undefined, atOnce: boolean): Placement | Obstacle {
    const pause = this.pause(setback);
    if (pause && (setback?.cause === "unused" || (setback?.tries ?? 0) > HOPEFUL_TRIES)) return pause;
    const options: Option[] = [];
    for (const option of this.options(want)) {
      if (option.sizes.length === 0) return this.passedOver(want, option) ?? this.cover(want, option);
      options.push(option);
    }
    const possible = options.filter(({ sizes, features }) => this.slots.couldHold(sizes, features));
    if (possible.length === 0) return this.tooBig(want);
    return this.backOff() ?? this.launch(want, possible, setback, pause ?? (atOnce ? LATER : undefined));
  }

  private *options(want: Want): Generator<Option> {
    const { demand } = want.job;
    const counts = nodeCounts(demand, this.world.settings.caps.pilots + this.rooms.all.length);
    // A job that could be laid out in several ways keeps to the one that its pilots were launched for.
    const begun = counts.length > 1 ? this.rooms.all.find(({ pilot }) => pilot?.gang?.job === want.gang) : undefined;
    const kept = Math.min(Math.max(begun?.pilot?.gang?.size ?? 0, demand.minNodes), demand.maxNodes);
    for (const nodes of new Set([kept, ...counts])) {
      const shape = shapeOn(nodes, demand, this.slots.memoryPerCore);
      yield* want.choices.map((features) => this.option(want, shape, features));
    }
  }

  private option(want: Want, shape: Shape, features: Features): Option {
    const rooms = this.rooms.find(want, shape, features);
    return { shape, features, rooms, nodes: shape.length, sizes: shape.filter((_, index) => !rooms[index]) };
  }

  private cover(want: Want, option: Option): Placement | Obstacle {
    const waits = option.nodes > 1 && option.rooms.some((room) => room?.blocked === "lasting");
    return (waits ? this.turn() : undefined) ?? this.commit(want, option);
  }

  private launch(want: Want, options: Option[], setback?: Setback, noWaiting?: Obstacle): Placement | Obstacle {
    const single = options.find(({ nodes }) => nodes === 1)?.shape[0];
    const pack = (pressed: boolean) => single !== undefined && this.drafts.pack(want, single, pressed);
    if (pack(false)) return PACKED;
    const allowed = options.filter(({ sizes }) => this.drafts.capPassed(usageOf(sizes)) === undefined);
    for (const option of allowed) {
      if (option.rooms.some((room) => room?.blocked === "lasting") && (noWaiting ?? this.turn())) continue;
      const near = option.rooms.find((room) => room?.pilot?.rack !== undefined)?.pilot?.rack;
      const homes = this.slots.find(option.sizes, option.features, near);
      if (homes) return this.commit(want, { ...option, homes });
    }
    const [first] = allowed;
    // Pilots that have found no slot before are not made bigger.
    if (!first) return !setback && pack(true) ? PACKED : this.capped(options);
    return noWaiting ?? (first.nodes > 1 ? this.turn() : undefined) ?? this.commit(want, first);
  }

  private commit(want: Want, option: Option): Placement {
    const { shape, rooms, sizes, homes } = option;
    for (const [index, part] of shape.entries()) if (rooms[index]) this.rooms.claim(rooms[index], want, part);
    const launched = sizes.length > 0;
    if (launched) this.drafts.add(want, option);
    if (shape.length > 1 && ((launched && !homes) || rooms.some((room) => room?.blocked))) this.gathering ??= want;
    return { rooms: rooms.filter((room) => room !== undefined), launched };
  }

  private turn(): Obstacle | undefined {
    if (!this.gathering) return undefined;
    const rule = "Only one job of several nodes waits for slots at a time";
    return { outcome: "capped", reason: `${rule}, and now that is job ${this.gathering.job.id}.` };
  }

  /** Slurm has had nodes that seem to fit for long enough. It knows of a limit that squeue does not show. */
  private passedOver({ job }: Want, { rooms }: Option): Obstacle | undefined {
    const { now, settings } = this.world;
    const idle = rooms.flatMap((room) => (room?.node && !room.busy ? [room.node] : []));
    const seconds = now - Math.max(job.eligibleAt, ...idle.map(({ lastBusy }) => lastBusy));
    if (idle.length < rooms.length || seconds < Math.max(settings.idleMinutes * 60, SCHEDULING_SECONDS))
      return undefined;
    const names = someOf(idle.map(({ name }) => name));
    return notHelped(`Slurm has left it waiting for ${duration(seconds)} with ${names} idle. ${LOOK}`);
  }

  private pause(setback?: Setback): Obstacle | undefined {
    // A lone pilot holds nothing while it waits, and without one in the queue a full pool never gives a slot.
    if (!setback || setback.until <= this.world.now || (setback.cause === "no-room" && !setback.gang)) return undefined;
    const next = `After ${count(setback.tries, "attempt")}, the next is in ${duration(setback.until - this.world.now)}.`;
    return setback.cause === "unused"
      ? notHelped(`Pilots came for it, or for a job like it, and Slurm did not start it. ${next} ${LOOK}`)
      : {
          outcome: "backing-off",
          reason: `The pool did not start all the pilots for it, or for a job like it. ${next}`,
        };
  }

  private backOff(): Obstacle | undefined {
    const { now, backOffUntil = now } = this.world;
    if (backOffUntil <= now) return undefined;
    return {
      outcome: "backing-off",
      reason: `Pilots keep failing. The next is tried in ${duration(backOffUntil - now)}.`,
    };
  }

  private tooBig(want: Want): Obstacle {
    const { capacity } = this.world;
    const { demand } = want.job;
    if (capacity.length === 0) return never("No machine of the pool would accept a pilot. Check the requirements.");
    // Layouts of more nodes than the caps allow were not among the options.
    const widest = shapeOn(demand.maxNodes, demand, this.slots.memoryPerCore);
    if (want.choices.some((features) => this.slots.couldHold(widest, features))) {
      return this.capped([{ sizes: widest, shape: widest }]);
    }
    const who = demand.minNodes > 1 ? "The pool's machines could never" : "No machine of the pool could ever";
    return never(`${who} hold it: ${describeDemand(demand)}.`);
  }

  private capped([{ sizes, shape } = { sizes: [], shape: [] }]: readonly Pick<Option, "sizes" | "shape">[]): Obstacle {
    const alone = capPassed(this.world.settings.caps, usageOf([]), usageOf(shape));
    const more = usageOf(alone ? shape : sizes);
    const needs = `${count(more.pilots, "pilot")} with ${count(more.cores, "core")}`;
    const reason = alone
      ? `It needs ${needs}, which alone is over ${alone}. Raise the caps, or make the job smaller.`
      : `Launching ${needs} for it would pass ${this.drafts.capPassed(more) ?? "the caps"}.`;
    return { outcome: "capped", reason };
  }
}

const LOOK = `Look for another limit with "scontrol show job".`;
const PACKED: Placement = { rooms: [], launched: true };

/** The answer to `atOnce` for a job whose pilots would have to wait. */
export const LATER: Obstacle = { outcome: "capped", reason: "Jobs that can start at once come first." };
