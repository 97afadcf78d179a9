/** The room that there is, or soon will be, without any new pilot. */
import type { SlurmNode } from "../../../tools/slurm/records";
import type { Pilot, Size, World } from "../model";
import { isPilotNode } from "../pilot-job";
import { evenCores } from "./caps";
import { type Features, offers } from "./features";
import { needsWholeNode, type Shape, wantsWholeMachine } from "./shapes";
import { biggestFirst, fits, minus, NOTHING } from "./size";
import type { Slots } from "./slots";
import { busyNodes, takesJobs } from "./upkeep";
import type { Want } from "./waiting";

/** Within this time Slurm's schedulers have both seen a job or a node. */
export const SCHEDULING_SECONDS = 60;
/** The collector may show a slot as taken before the schedd shows that the pilot runs in it. */
const MATCHING_SECONDS = 120;

export interface Room {
  /** Absent for a node of the site's own. */
  readonly pilot?: Pilot;
  /** Absent while the pilot is on its way. */
  readonly node?: SlurmNode;
  readonly size: Size;
  readonly features: Features;
  readonly busy: boolean;
  /** Of a queued pilot that fits in no slot now: "lasting" once that is more than a lag in the readings. */
  readonly blocked?: "newly" | "lasting";
  left: Size;
  /** Some waiting job counts on it. */
  claimed: boolean;
}

export class Rooms {
  readonly all: readonly Room[];
  private open: Room[];
  /** The jobs whose turn is still to come. Their pilots are kept for them, or a new round would launch them again. */
  private readonly awaited: Set<string | undefined>;

  /** Takes from `slots` what the queued pilots will. */
  constructor(
    private readonly world: World,
    lost: ReadonlyMap<Pilot, string>,
    slots: Slots,
    wants: readonly Want[],
  ) {
    this.awaited = new Set(wants.flatMap(({ mark, gang }) => [mark, gang]));
    this.all = [...liveRooms(world), ...comingRooms(world, lost, slots)];
    this.open = this.all.filter(({ left }) => left.cores > 0).sort(plainestFirst);
  }

  /** For each part of the shape a room of its own, where there is one. */
  find(want: Want, shape: Shape, features: Features): (Room | undefined)[] {
    this.awaited.delete(want.mark);
    this.awaited.delete(want.gang);
    const usable = this.open.filter((room) => offers(room.features, features) && this.admits(room, want, shape));
    // Slurm will use the nodes that it has. After those, keeping to its own pilots leaves the others' as planned.
    const rank = (room: Room) => (room.node ? 0 : isFor(room, want) ? 1 : 2);
    const unused = new Set([0, 1, 2].flatMap((each) => usable.filter((room) => rank(room) === each)));
    return shape.map((part) => {
      for (const room of unused) if (this.holds(room, want, part) && unused.delete(room)) return room;
      return undefined;
    });
  }

  /** Whether the pilots' nodes would hold the shape once their present jobs have ended. */
  couldHold(shape: Shape, features: Features): boolean {
    const nodes = this.all.filter((room) => room.pilot && room.node && offers(room.features, features));
    // The parts come biggest first, so what holds one holds those after it.
    return shape.every((part, index) => nodes.filter(({ size }) => fits(part, size)).length > index);
  }

  claim(room: Room, want: Want, part: Size): void {
    room.left = needsWholeNode(want.job.demand) ? NOTHING : minus(room.left, part);
    room.claimed = true;
    if (room.left.cores <= 0) this.open = this.open.filter((each) => each !== room);
  }

  private admits({ node, pilot, claimed }: Room, want: Want, shape: Shape): boolean {
    // What is left of a pilot on its way was meant for small jobs.
    if (!node) return claimed ? shape.length === 1 : !this.awaited.has(pilot?.gang?.job ?? pilot?.job);
    if (want.job.demand.excludedNodes.includes(node.name)) return false;
    // If Slurm has left a node of the site's own unused for the job, it has its reasons.
    return pilot !== undefined || isFresh(want, this.world);
  }

  private holds(room: Room, want: Want, part: Size): boolean {
    const { demand } = want.job;
    if (needsWholeNode(demand) && (room.busy || room.claimed)) return false;
    // An exclusive job is given every CPU of its node, and memory for each.
    const perCpu = wantsWholeMachine(demand) && demand.memory.per === "cpu";
    const memoryMiB = perCpu ? room.size.cores * demand.memory.MiB : part.memoryMiB;
    if (!fits({ cores: part.cores, gpus: part.gpus, memoryMiB }, room.left)) return false;
    if (room.blocked !== "lasting" || room.claimed || isFor(room, want)) return true;
    // A small job must not wait on a big pilot that cannot start.
    const small = room.size.cores <= Math.max(2 * part.cores, evenCores(this.world.settings.caps));
    return room.size.gpus <= part.gpus && (small || wantsWholeMachine(demand));
  }
}

export const isFresh = ({ job }: Want, { now }: World): boolean => now - job.eligibleAt < SCHEDULING_SECONDS;

const isFor = ({ pilot }: Room, { mark, gang }: Want) => pilot?.job === mark || pilot?.gang?.job === gang;

const plainestFirst = (a: Room, b: Room) =>
  Math.sign(a.size.gpus) - Math.sign(b.size.gpus) || a.features.length - b.features.length;

function liveRooms(world: World): Room[] {
  const busy = busyNodes(world);
  const pilots = new Map(world.pilots.map((pilot) => [pilot.node, pilot]));
  const owned = new Set(
    world.jobs.flatMap((job) => (job.state !== "PENDING" && job.demand.exclusive ? job.nodes : [])),
  );
  return world.nodes.filter(takesJobs).flatMap((node) => {
    const pilot = pilots.get(node.name);
    const served = pilot
      ? pilot.state === "running" || pilot.state === "queued"
      : !isPilotNode(world.settings, node.name);
    if (!served || owned.has(node.name)) return [];
    const size = { cores: node.cpus, memoryMiB: node.memoryMiB, gpus: node.gpus };
    const left = minus(size, {
      cores: node.allocatedCpus,
      memoryMiB: node.allocatedMemoryMiB,
      gpus: node.allocatedGpus,
    });
    return [{ pilot, node, size, left, features: node.features, busy: busy.has(node.name), claimed: false }];
  });
}

function comingRooms({ pilots, nodes, now }: World, lost: ReadonlyMap<Pilot, string>, slots: Slots): Room[] {
  const registered = new Set(nodes.map(({ name }) => name));
  const coming = pilots.filter((pilot) => !registered.has(pilot.node) && !lost.has(pilot));
  const queued = coming.filter(({ state }) => state === "queued");
  const blocked = new Map<Pilot, Room["blocked"]>();
  for (const pilot of queued.toSorted(biggestFirst)) {
    const [slot] = slots.find([pilot], pilot.features, pilot.rack) ?? [];
    if (slot) slots.take(slot, pilot);
    else blocked.set(pilot, now - pilot.submittedAt < MATCHING_SECONDS ? "newly" : "lasting");
  }
  return [...coming.filter(({ state }) => state === "running"), ...queued].map((pilot) => {
    const { features } = pilot;
    return { pilot, size: pilot, left: pilot, features, busy: false, claimed: false, blocked: blocked.get(pilot) };
  });
}
