/** Goes through the waiting jobs in order, and gives each its verdict. */
import { count, someOf } from "../../../text/wording";
import type { Size, Verdict, World } from "../model";
import { Licences } from "./licences";
import { LATER, type Placement, type Placer } from "./placer";
import { isFresh } from "./rooms";
import { shapeOn, wantsWholeMachine } from "./shapes";
import { biggestFirst, NOTHING, plus } from "./size";
import type { Setback } from "./tries";
import { notHelped, type Obstacle, type Want } from "./waiting";

interface Progress {
  readonly want: Want;
  readonly total: Size;
  /** Since when pilots of its gang have been queued. Infinity if none is. */
  readonly gatheringSince: number;
  readonly placements: Placement[];
  obstacle?: Obstacle;
}

export function serve(world: World, wants: Want[], setbacks: ReadonlyMap<string, Setback>, placer: Placer): Verdict[] {
  const licences = new Licences(world.licences);
  const owners = new Set(world.pilots.map(({ job, gang }) => gang?.job ?? job));

  function pass(line: readonly Progress[], atOnce: boolean): void {
    // Room only shrinks, so what stopped one job stops its like. That keeps a long queue cheap.
    const stopped = new Map<string, Obstacle>();
    for (const progress of line) {
      const { want, placements, gatheringSince } = progress;
      const key = `${isFresh(want, world)} ${owners.has(want.mark) || owners.has(want.gang) ? want.mark : ""} ${want.kind}`;
      progress.obstacle = stopped.get(key);
      while (!progress.obstacle && placements.length < want.copies) {
        const licence = licences.lacking(want.job.demand);
        const result =
          licence === undefined
            ? placer.place(want, setbacks.get(want.kind), atOnce && gatheringSince === Infinity)
            : notHelped(`It needs the licence ${licence}, and no more are free.`);
        if ("outcome" in result) {
          stopped.set(key, (progress.obstacle = result));
        } else {
          placements.push(result);
          licences.take(want.job.demand);
        }
      }
    }
  }

  const line = inOrder(world, wants);
  // Once pilots have waited in vain, big jobs could keep the caps full in turn while nothing runs.
  const crowded = [...setbacks.values()].some(({ cause }) => cause === "no-room");
  pass(line, crowded);
  pass(
    line.filter(({ obstacle }) => obstacle === LATER),
    false,
  );
  return line.map(verdictOn);
}

/** A gang that has begun to gather keeps its place. Then come the biggest, and among equals the oldest. */
function inOrder({ pilots, nodes, capacity }: World, wants: readonly Want[]): Progress[] {
  const registered = new Set(nodes.map(({ name }) => name));
  const since = new Map<string, number>();
  for (const { gang, node, submittedAt } of pilots) {
    if (gang && !registered.has(node)) since.set(gang.job, Math.min(submittedAt, since.get(gang.job) ?? Infinity));
  }
  const machineCores = capacity.reduce((least, { total }) => Math.min(least, total.cores), Infinity);
  const line = wants.map((want) => ({
    want,
    total: totalOf(want, machineCores),
    gatheringSince: since.get(want.gang) ?? Infinity,
    placements: [],
  }));
  return line.sort(
    (a, b) =>
      (a.gatheringSince === b.gatheringSince ? 0 : a.gatheringSince - b.gatheringSince) ||
      biggestFirst(a.total, b.total) ||
      a.want.job.submittedAt - b.want.job.submittedAt,
  );
}

function totalOf({ job: { demand } }: Want, machineCores: number): Size {
  const total = shapeOn(demand.minNodes, demand).reduce(plus, NOTHING);
  return wantsWholeMachine(demand) ? { ...total, cores: Math.max(total.cores, demand.minNodes * machineCores) } : total;
}

function verdictOn({ want, placements, obstacle }: Progress): Verdict {
  const job = want.job.id;
  if (obstacle && placements.length === 0) return { job, ...obstacle };
  const rooms = [...new Set(placements.flatMap((placement) => placement.rooms))];
  const pilots = rooms.flatMap(({ pilot }) => pilot?.id ?? []);
  const names = rooms.map(({ node, pilot }) => node?.name ?? `pilot ${pilot?.id ?? ""} (on its way)`);
  const launched = placements.some((placement) => placement.launched);
  const sentences = [
    names.length > 0 && `There is room for it in ${someOf(names, 4)}.`,
    launched && (names.length > 0 ? "New pilots will add to that." : "New pilots will have room for it."),
    obstacle &&
      `That is enough for ${placements.length} of ${count(want.copies, "task")}. As for the next: ${obstacle.reason}`,
  ];
  const reason = sentences.filter((each) => typeof each === "string").join(" ");
  return {
    job,
    outcome: launched ? "launching" : obstacle?.outcome === "capped" ? "capped" : "covered",
    reason,
    pilots,
  };
}
