/** Reads both systems. If either cannot be seen it rejects, so that nothing is ever decided on half a picture. */
import { NEWEST } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import type { Host } from "../../classad/run";
import type { SlurmSettings } from "../../pools/settings/slurm";
import { likelySubmitter } from "../../pools/what-if/submitter";
import { count } from "../../text/wording";
import { slurmLicences } from "../../tools/slurm/licences";
import { slurmNodes } from "../../tools/slurm/nodes";
import type { SlurmJob, SlurmNode } from "../../tools/slurm/records";
import { readSlurmJobs } from "../../tools/slurm/squeue";
import { systemHost } from "../../tools/system-host";
import type { Note } from "../duty";
import { findQueue, ownJobs, type Queue } from "../own-jobs";
import { capacityOf, probeFor } from "./capacity";
import { askSlurm, type Guest } from "./guest";
import type { Pilot, World } from "./model";
import { readPast } from "./past";
import { isPilotNode, PILOT_ATTRIBUTES, toPilot } from "./pilot-job";
import { readDrainingSlots, readSlotsFor } from "./read-slots";
import { type Drains, drainsIn, ROOM_MARK, roomsIn } from "./room/drains";
import { findStrangers, notesOnStrangers } from "./strangers";

/** The world, and what acting on it needs besides. */
export interface Sight extends World {
  readonly schedd: string;
  readonly queue: Queue;
  readonly drains: Drains;
  readonly notes: readonly Note[];
}

export const hostAt = (now: number): Host => systemHost(NEWEST, new Date(now * 1000));

export async function observeSlurm(guest: Guest, signal?: AbortSignal) {
  const nodes = await readNodes(guest, signal);
  return { nodes, jobs: await readJobs(guest, signal) };
}

export async function observePilots(guest: Guest, signal?: AbortSignal) {
  const queue = await findQueue(guest, signal);
  return { schedd: queue.schedd.name, ...(await readPilots(guest, queue, signal)) };
}

/** The pool's slots are read only if a job or a pilot waits, or `withCapacity` is set. */
export async function observe(guest: Guest, signal?: AbortSignal, withCapacity = false): Promise<Sight> {
  const now = Math.floor(Date.now() / 1000);
  const queue = await findQueue(guest, signal);
  const { nodes: listed, pilots, newer, marks } = await readBoth(guest, queue, signal);
  const strangers = await findStrangers(queue, { settings: guest.settings, nodes: listed, pilots }, signal);
  const nodes = listed.filter(({ name }) => !strangers.includes(name));
  // After the nodes: a job that starts in between must not be seen as waiting while its node is seen as taken.
  const jobs = await readJobs(guest, signal);
  const waiting = jobs.filter(({ state }) => state === "PENDING");
  const demand = withCapacity || waiting.length > 0 || pilots.some(({ state }) => state === "queued");
  const [{ slots, capacity }, { notes, ...past }, licences] = await Promise.all([
    readPool(guest, demand, hostAt(now), signal),
    readPast(guest, queue, { now, nodes, pilots }, demand, signal),
    readLicences(guest, waiting, signal),
  ]);
  const settings = withRoomFor(newer, guest.settings);
  const drains = drainsIn(slots, marks, { settings, now });
  const makingRoom = roomsIn({ pilots, capacity }, drains).flatMap((room) => room.pilots.map(({ id }) => id));
  return {
    ...{ now, settings, jobs, nodes, pilots, capacity, licences, makingRoom, ...past },
    ...{
      schedd: queue.schedd.name,
      queue,
      drains,
      notes: [...notes, ...notesOn(newer), ...notesOnStrangers(queue, strangers)],
    },
  };
}

export async function readNodes(guest: Guest, signal?: AbortSignal): Promise<SlurmNode[]> {
  const { settings } = guest;
  const nodes = await askSlurm(guest, slurmNodes(), signal);
  return nodes.filter(({ name, partitions }) => partitions.includes(settings.partition) || isPilotNode(settings, name));
}

function readJobs(guest: Guest, signal?: AbortSignal): Promise<SlurmJob[]> {
  return readSlurmJobs(guest.settings.partition, (call) => askSlurm(guest, call, signal));
}

export async function readPilots({ settings }: Guest, queue: Queue, signal?: AbortSignal) {
  const { ours, newer } = await ownJobs(queue, [...PILOT_ATTRIBUTES, ROOM_MARK], signal);
  const read = (ad: ClassAd) => toPilot(settings, ad);
  const marks = ours.flatMap((ad) => {
    const mark = ad.string(ROOM_MARK);
    return mark === undefined ? [] : [[read(ad).id, mark] as const];
  });
  return { pilots: ours.map(read), newer: newer.map(read), marks: new Map(marks) };
}

/**
 * A node passes for an orphan only if it was there both before and after a listing that has no running pilot for it.
 * A pilot passes for one without a node only by a look that came after it was seen running.
 */
async function readBoth(guest: Guest, queue: Queue, signal?: AbortSignal) {
  const before = await readNodes(guest, signal);
  const queued = await readPilots(guest, queue, signal);
  const isOurs = (name: string) => isPilotNode(guest.settings, name);
  const known = new Set(before.map(({ name }) => name).filter(isOurs));
  const served = new Set(queued.pilots.flatMap(({ state, node }) => (state === "running" ? node : [])));
  const agree = known.size === served.size && [...known].every((name) => served.has(name));
  const after = agree ? before : await readNodes(guest, signal);
  const foreign = new Set(queued.newer.map(({ node }) => node));
  const nodes = after.filter(
    ({ name }) => !isOurs(name) || served.has(name) || (known.has(name) && !foreign.has(name)),
  );
  return { ...queued, nodes };
}

async function readPool(guest: Guest, demand: boolean, host: Host, signal?: AbortSignal) {
  const { settings } = guest;
  if (!demand) return { slots: settings.makeRoom ? await readDrainingSlots(guest, signal) : [], capacity: [] };
  const slots = await readSlotsFor(guest, probeFor(settings, host), signal);
  const probe = probeFor(settings, host, likelySubmitter({ slots, queues: [] }, {}));
  return { slots, capacity: capacityOf(slots, probe, settings, host) };
}

async function readLicences(guest: Guest, waiting: readonly SlurmJob[], signal?: AbortSignal) {
  return waiting.some(({ demand }) => demand.licences.length > 0)
    ? askSlurm(guest, slurmLicences(), signal)
    : undefined;
}

/** The caps that are left for us. */
function withRoomFor(newer: readonly Pilot[], settings: SlurmSettings): SlurmSettings {
  const cores = newer.reduce((left, pilot) => left - pilot.cores, settings.caps.cores);
  return { ...settings, caps: { pilots: Math.max(0, settings.caps.pilots - newer.length), cores: Math.max(0, cores) } };
}

function notesOn(newer: readonly Pilot[]): Note[] {
  if (newer.length === 0) return [];
  const message = `A later Poolkeeper launched ${count(newer.length, "pilot")}, which this one counts against the caps and leaves alone.`;
  return [{ level: "warning", code: "newer-pilots", message }];
}
