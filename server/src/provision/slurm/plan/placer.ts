/** Finds one job at a time its nodes: among those that there are or will be, or else from new pilots. */
import { count, duration, someOf } from "../../../text/wording";
import type { World } from "../model";
import { capPassed, usageOf } from "./caps";
import type { Drafts } from "./drafts";
import { type Option, Options } from "./options";
import { type Room, type Rooms, SCHEDULING_SECONDS } from "./rooms";
import { describeDemand } from "./shapes";
import type { Slots } from "./slots";
import type { Setback } from "./tries";
import { never, notHelped, type Obstacle, type Want } from "./waiting";

/** After this many tries, that a gang seems to fit the free slots is no reason to cut its pause short. */
const HOPEFUL_TRIES = 2;

export interface Placement {
  readonly rooms: readonly Room[];
  readonly launched: boolean;
}

export class Placer {
  /** The one job of several nodes that may wait for slots. Two could each hold what the other lacks. */
  private gathering?: Want;
  /** The job that what comes free under the caps is kept for. */
  private saving?: Want;
  private readonly options: Options;

  constructor(
    private readonly world: World,
    private readonly slots: Slots,
    private readonly rooms: Rooms,
    private readonly drafts: Drafts,
  ) {
    this.options = new Options(world.settings.caps, slots, rooms);
  }

  /** Places the job, or one more task of an array. With `atOnce`, it launches no pilot that would have to wait. */
  place(want: Want, setback: Setback | undefined, atOnce: boolean): Placement | Obstacle {
    const pause = this.pause(setback);
    if (pause && (setback?.cause === "unused" || (setback?.tries ?? 0) > HOPEFUL_TRIES)) return pause;
    const options: Option[] = [];
    for (const option of this.options.of(want)) {
      if (option.sizes.length === 0) return this.passedOver(want, option) ?? this.cover(want, option);
      options.push(option);
    }
    const [best, ...others] = options.filter(({ pilots, features }) => this.slots.couldHold(pilots, features));
    if (!best) return this.tooBig(want);
    return this.backOff() ?? this.launch(want, [best, ...others], setback, pause ?? (atOnce ? LATER : undefined));
  }

  private cover(want: Want, option: Option): Placement | Obstacle {
    const waits = option.nodes > 1 && option.rooms.some((room) => room?.blocked === "lasting");
    return (waits ? this.turn() : undefined) ?? this.commit(want, option);
  }

  private launch(
    want: Want,
    options: [Option, ...Option[]],
    setback?: Setback,
    noWaiting?: Obstacle,
  ): Placement | Obstacle {
    if (this.saving && options.some((option) => !this.overCaps(option))) {
      const rule = "Room under the caps is being saved up";
      return { outcome: "capped", reason: `${rule} for job ${this.saving.job.id}, which has waited long for it.` };
    }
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
    if (first) return noWaiting ?? (first.nodes > 1 ? this.turn() : undefined) ?? this.commit(want, first);
    // Pilots that have found no slot before are not made bigger.
    if (!setback && pack(true)) return PACKED;
    if (this.isStarved(want, options, setback)) this.saving = want;
    return this.capped(options[0]);
  }

  /** Smaller jobs would take each core as it came free, and the job has no use for the pilots that there are. */
  private isStarved({ job }: Want, options: readonly Option[], setback?: Setback): boolean {
    const { now, settings } = this.world;
    if (now < Math.max(job.eligibleAt + settings.waitMinutes * 60, setback?.until ?? 0)) return false;
    if (options.every((option) => this.overCaps(option))) return false;
    return !options.some(({ shape, features }) => this.rooms.couldHold(shape, features));
  }

  private overCaps({ pilots }: Option): string | undefined {
    return capPassed(this.world.settings.caps, usageOf([]), usageOf(pilots));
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
    const next = `After ${count(setback.tries, "attempt")}, the next is at ${moment(setback.until)}.`;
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
      reason: `Pilots keep failing. The next is tried at ${moment(backOffUntil)}.`,
    };
  }

  private tooBig(want: Want): Obstacle {
    const { capacity } = this.world;
    const { demand } = want.job;
    if (capacity.length === 0) return never("No machine of the pool would accept a pilot. Check the requirements.");
    // Layouts of more nodes than the caps allow were not among the options.
    const widest = this.options.widest(want).find(({ pilots, features }) => this.slots.couldHold(pilots, features));
    if (widest) return this.capped(widest);
    const who = demand.minNodes > 1 ? "The pool's machines could never" : "No machine of the pool could ever";
    return never(`${who} hold it: ${describeDemand(demand)}.`);
  }

  private capped(option: Option): Obstacle {
    const alone = this.overCaps(option);
    const more = usageOf(alone ? option.pilots : option.sizes);
    const needs = `${count(more.pilots, "pilot")} with ${count(more.cores, "core")}`;
    const reason = alone
      ? `It needs ${needs}, which alone is over ${alone}. Raise the caps, or make the job smaller.`
      : `Launching ${needs} for it would pass ${this.drafts.capPassed(more) ?? "the caps"}.`;
    return { outcome: "capped", reason };
  }
}

/** A countdown would make the same note new to the log in every round. */
const moment = (seconds: number) => new Date(seconds * 1000).toISOString();

const LOOK = `Look for another limit with "scontrol show job".`;
const PACKED: Placement = { rooms: [], launched: true };

/** The answer to `atOnce` for a job whose pilots would have to wait. */
export const LATER: Obstacle = { outcome: "capped", reason: "Jobs that can start at once come first." };
