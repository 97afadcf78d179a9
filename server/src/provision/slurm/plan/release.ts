/** Gives back what no job counts on. */
import { duration } from "../../../text/wording";
import type { Pilot, PilotPlan, World } from "../model";
import type { Room } from "./rooms";
import { busyNodes, gangGivenUp, isDraining, sameGang } from "./upkeep";

export function retirements(
  world: World,
  rooms: readonly Room[],
  lost: ReadonlyMap<Pilot, string>,
): PilotPlan["retirements"] {
  const { now, settings, nodes, pilots, makingRoom = [] } = world;
  const kept = new Set([
    ...busyNodes(world),
    ...rooms.flatMap(({ claimed, node }) => (claimed && node ? node.name : [])),
  ]);
  const running = new Map(pilots.filter(({ state }) => state === "running").map((pilot) => [pilot.node, pilot]));
  const overdue = [...lost.keys()].filter(({ state }) => state === "queued");
  const awaited = pilots.filter(({ id }) => makingRoom.includes(id));
  return nodes.flatMap((node) => {
    const pilot = running.get(node.name);
    if (!pilot || kept.has(node.name) || isDraining(node) || awaited.some((each) => sameGang(each, pilot))) return [];
    if (overdue.some((each) => sameGang(each, pilot))) return [{ node: node.name, reason: gangGivenUp(pilot, world) }];
    const idle = now - Math.max(node.lastBusy, pilot.startedAt ?? 0);
    return idle < settings.idleMinutes * 60
      ? []
      : [{ node: node.name, reason: `It has been idle for ${duration(settings.idleMinutes * 60)} or more.` }];
  });
}

export function withdrawals(rooms: readonly Room[], lost: ReadonlyMap<Pilot, string>): PilotPlan["withdrawals"] {
  const unclaimed = queuedPilots(rooms.filter(({ claimed }) => !claimed));
  // One that was launched by hand is for no job, and has its time to find a slot.
  const needless = unclaimed.filter(({ job, gang }) => job !== undefined || gang !== undefined);
  return [
    ...[...lost].map(([{ id }, reason]) => ({ id, reason })),
    ...needless.map(({ id }) => ({ id, reason: "No waiting job counts on it any more." })),
  ];
}

/** All of a gang's are named together, since room for some of them would be of no use. */
export function needRoom({ now, settings: { makeRoom } }: World, rooms: readonly Room[]): string[] {
  if (!makeRoom) return [];
  const blocked = queuedPilots(rooms.filter(({ claimed, blocked }) => claimed && blocked));
  const due = blocked.filter(({ submittedAt }) => now - submittedAt >= makeRoom.afterMinutes * 60);
  return blocked.filter((pilot) => due.some((each) => each === pilot || sameGang(each, pilot))).map(({ id }) => id);
}

const queuedPilots = (rooms: readonly Room[]) =>
  rooms.flatMap(({ pilot, node }) => (pilot?.state === "queued" && !node ? pilot : []));
