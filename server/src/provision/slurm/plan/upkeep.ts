/** What is to go whatever the jobs want, judged from both systems. */
import { duration } from "../../../text/wording";
import type { SlurmNode } from "../../../tools/slurm/records";
import type { Pilot, PilotPlan, World } from "../model";
import { isPilotNode } from "../pilot-job";

/** Registering takes a second or two. */
const REGISTER_SECONDS = 300;
/** A node this new may belong to a pilot that was submitted after HTCondor's queue was read. */
const NEW_NODE_SECONDS = 10;

const IN_USE = ["ALLOCATED", "MIXED", "COMPLETING"];
const DEAD = ["DOWN", "NOT_RESPONDING"];
const CLOSED = [...DEAD, "DRAIN", "FAIL", "INVALID_REG", "MAINTENANCE", "RESERVED", "POWERED_DOWN", "UNKNOWN"];

const isAnyOf = (states: readonly string[], node: SlurmNode) => node.states.some((state) => states.includes(state));

export const takesJobs = (node: SlurmNode): boolean => !isAnyOf(CLOSED, node);
export const isDraining = (node: SlurmNode): boolean => node.states.includes("DRAIN");

/** The names of the nodes with work. Jobs and nodes are read moments apart, and the word of either is enough. */
export function busyNodes({ jobs, nodes }: World): Set<string> {
  return new Set([
    ...nodes.filter((node) => node.allocatedCpus > 0 || isAnyOf(IN_USE, node)).map(({ name }) => name),
    ...jobs.flatMap((job) => (job.state === "PENDING" ? [] : job.nodes)),
  ]);
}

export function staleNodes({ nodes, pilots, settings, now }: World): PilotPlan["stale"] {
  const byNode = new Map(pilots.map((pilot) => [pilot.node, pilot]));
  return nodes.flatMap((node) => {
    if (!isPilotNode(settings, node.name)) return [];
    const pilot = byNode.get(node.name);
    const stale = (reason: string) => [{ node: node.name, reason }];
    if (!pilot) return now - node.startedAt < NEW_NODE_SECONDS ? [] : stale("Its pilot has left HTCondor's queue.");
    if (pilot.state === "held") return stale(`Its pilot ${pilot.id} is held.`);
    // A pilot that is leaving clears up after itself, and one that was read as queued may have started since.
    const gone = pilot.state !== "running" && isAnyOf(DEAD, node);
    return gone ? stale(`Its pilot ${pilot.id} no longer runs, and the node does not answer.`) : [];
  });
}

/** The pilots that are given up, each with the reason. */
export function lostPilots(world: World): Map<Pilot, string> {
  const { pilots, nodes, settings, now, makingRoom = [] } = world;
  const wait = settings.waitMinutes * 60;
  const registered = new Set(nodes.map(({ name }) => name));
  const queued = pilots.filter(({ state, node }) => state === "queued" && !registered.has(node));
  const spared = (pilot: Pilot) =>
    queued.some((each) => makingRoom.includes(each.id) && (each === pilot || sameGang(each, pilot)));
  const overdue = queued.filter((pilot) => now - pilot.submittedAt >= wait && !spared(pilot));

  const lost = new Map<Pilot, string>();
  for (const pilot of queued) {
    if (overdue.includes(pilot)) lost.set(pilot, `It found no slot in ${duration(wait)}.`);
    else if (overdue.some((each) => sameGang(each, pilot))) lost.set(pilot, gangGivenUp(pilot, world));
  }
  for (const pilot of pilots) {
    const { state, node, startedAt = now, holdReason = "no reason is given" } = pilot;
    if (state === "held") lost.set(pilot, `It is held: ${holdReason.replace(/\.$/, "")}.`);
    if (state === "running" && !registered.has(node) && now - startedAt >= REGISTER_SECONDS) {
      lost.set(pilot, `It has run for ${duration(REGISTER_SECONDS)} or more, and Slurm has no node ${node}.`);
    }
  }
  return lost;
}

export const sameGang = (a: Pilot, b: Pilot): boolean => a.gang !== undefined && a.gang.job === b.gang?.job;

export const gangGivenUp = ({ gang }: Pilot, { settings }: World): string =>
  `The pilots for job ${gang?.job ?? ""} did not all start within ${duration(settings.waitMinutes * 60)}.`;
