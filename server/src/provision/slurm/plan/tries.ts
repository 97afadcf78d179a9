/** What became of the pilots that jobs have had. It keeps the plan from launching in vain again and again. */
import { partition } from "../../../pools/model/group";
import type { EndedPilot, Pilot, World } from "../model";
import { offers } from "./features";
import { SCHEDULING_SECONDS } from "./rooms";
import { fits } from "./size";
import { busyNodes, isDraining } from "./upkeep";
import type { Want } from "./waiting";

const CLOCK_SLACK_SECONDS = 5;
/** A pilot that outlived its margins by more than this had work to do. */
const LEAVING_SECONDS = 900;
/** How often the pause doubles. Room may come at any time, but what keeps Slurm from a job seldom passes. */
const MOST_DOUBLINGS = { "no-room": 3, unused: 6 };

export interface Setback {
  /** Of the last try: some pilot found no slot, or all started and Slurm left the job waiting. */
  readonly cause: "no-room" | "unused";
  readonly tries: number;
  readonly gang: boolean;
  /** The end of the pause that follows. */
  readonly until: number;
}

/** By kind of job, since what held back one would hold back its like. */
export function setbacks(world: World, wants: readonly Want[], lost: ReadonlyMap<Pilot, string>): Map<string, Setback> {
  const wasted = [...(world.ended ?? []), ...ending(world, lost)].filter((each) => inVain(each, world));
  const byJob = partition([...wasted, ...stunted(world)], ({ job = "" }) => job);
  const byKind = new Map<string, EndedPilot[]>();
  for (const { job, mark, kind } of wants) {
    // A job that was requeued since has run.
    const own = byJob.get(mark)?.filter(({ submittedAt }) => job.eligibleAt <= submittedAt + CLOCK_SLACK_SECONDS) ?? [];
    if (own.length > 0) byKind.set(kind, [...(byKind.get(kind) ?? []), ...own]);
  }
  return new Map([...byKind].map(([kind, pilots]) => [kind, setbackOf(pilots, world)]));
}

/** Those still in the queue that will take no more work. */
function ending(world: World, lost: ReadonlyMap<Pilot, string>): EndedPilot[] {
  const busy = busyNodes(world);
  const drained = new Set(
    world.nodes.filter((node) => isDraining(node) && !busy.has(node.name)).map(({ name }) => name),
  );
  return world.pilots
    .filter((pilot) => (pilot.state === "queued" ? lost.has(pilot) : drained.has(pilot.node)))
    .map((pilot) => ({ ...pilot, endedAt: world.now }));
}

/** Those whose idle nodes offer less than was asked for. The next pilot would most likely do no better. */
function stunted(world: World): EndedPilot[] {
  const busy = busyNodes(world);
  const idle = new Map(world.nodes.filter(({ name }) => !busy.has(name)).map((node) => [node.name, node]));
  return world.pilots.flatMap((pilot) => {
    const node = idle.get(pilot.node);
    if (!node || (fits(pilot, { ...node, cores: node.cpus }) && offers(node.features, pilot.features))) return [];
    return { ...pilot, startedAt: node.startedAt, endedAt: world.now };
  });
}

/** It waited for a slot for as long as it may, or it lived only as long as an idle pilot does. */
function inVain({ submittedAt, startedAt, endedAt }: EndedPilot, { settings }: World): boolean {
  const [idle, wait] = [settings.idleMinutes * 60, settings.waitMinutes * 60];
  if (startedAt === undefined) return endedAt - submittedAt >= wait;
  const life = endedAt - startedAt;
  return life >= idle && life <= Math.max(idle, wait, SCHEDULING_SECONDS) + LEAVING_SECONDS;
}

/** Pilots that were in the queue at the same time are one try. */
function setbackOf(pilots: readonly EndedPilot[], { settings }: World): Setback {
  let [tries, endedAt] = [0, -Infinity];
  let last: EndedPilot[] = [];
  for (const pilot of pilots.toSorted((a, b) => a.submittedAt - b.submittedAt)) {
    if (pilot.submittedAt >= endedAt) [tries, last] = [tries + 1, []];
    last.push(pilot);
    endedAt = Math.max(endedAt, pilot.endedAt);
  }
  const cause = last.some(({ startedAt }) => startedAt === undefined) ? "no-room" : "unused";
  const pause = settings.waitMinutes * 60 * 2 ** Math.min(tries - 1, MOST_DOUBLINGS[cause]);
  return { cause, tries, gang: last.some(({ gang }) => gang !== undefined), until: endedAt + pause };
}
