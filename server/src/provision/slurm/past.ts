/** What became of earlier pilots: whether to back off, and which Slurm jobs were lost with them. */
import type { ClassAd } from "../../classad/ad";
import { idOf, parseJobName } from "../../pools/jobs/ids";
import type { SlurmSettings } from "../../pools/settings/slurm";
import type { EndedJob } from "../../tools/slurm/records";
import { endedSlurmJobs } from "../../tools/slurm/squeue";
import { backOff, type Ending } from "../back-off";
import type { Note } from "../duty";
import { NO_HISTORY, ownHistory, type Queue } from "../own-jobs";
import { failureRemovedFor } from "../removal-reason";
import { askSlurm, type Guest } from "./guest";
import type { EndedPilot, World } from "./model";
import { isPilotNode, PILOT_ATTRIBUTES, type PilotEnding, pilotEnding, toPilot } from "./pilot-job";

/** Slurm and the schedd learn of one kill at different times, and by different clocks. */
const SAME_MOMENT_SECONDS = 60;

type Present = Pick<World, "now" | "nodes" | "pilots">;
type Past = Pick<World, "ended" | "backOffUntil"> & { readonly notes: readonly Note[] };

interface Fate extends PilotEnding {
  readonly pilot: EndedPilot;
  readonly cluster: number;
}

/** Reading the history costs the schedd a process, so a guest that is at rest does not ask. */
export async function readPast(
  guest: Guest,
  queue: Queue,
  present: Present,
  demand: boolean,
  signal?: AbortSignal,
): Promise<Past> {
  const { settings } = guest;
  const ended = await askSlurm(guest, endedSlurmJobs(settings.partition), signal);
  const broken = ended.filter(({ nodes }) => nodes.some((node) => isPilotNode(settings, node)));
  if (!demand && broken.length === 0) return { notes: [] };
  const history = await ownHistory(queue, [...PILOT_ATTRIBUTES, "EnteredCurrentStatus"], signal);
  const past = judgePast(settings, history ?? [], broken, present);
  return history ? past : { ...past, notes: [NO_HISTORY, ...past.notes] };
}

export function judgePast(
  settings: SlurmSettings,
  history: readonly ClassAd[],
  broken: readonly EndedJob[],
  present: Present,
): Past {
  const fates = history.map((ad) => fateOf(settings, ad));
  const wait = backOff([...fates.flatMap(toEnding), ...working(present)], present.now);
  return {
    ended: fates.flatMap(({ kind, pilot }) => (kind === "clean" || kind === "withdrawn" ? pilot : [])),
    backOffUntil: wait?.until,
    notes: [...(wait ? [wait.note] : []), ...broken.flatMap((job) => lossOf(job, fates))],
  };
}

function fateOf(settings: SlurmSettings, ad: ClassAd): Fate {
  const cause = failureRemovedFor(ad);
  const own = pilotEnding(ad);
  // In its last second, a pilot that retires has no node either.
  const ending: PilotEnding = cause !== undefined && own.kind !== "clean" ? { kind: "failed", cause } : own;
  const pilot = { ...toPilot(settings, ad), endedAt: ad.number("EnteredCurrentStatus") ?? 0 };
  return { ...ending, pilot, cluster: idOf(ad).cluster };
}

function toEnding({ kind, cause, cluster, pilot: { id, startedAt, endedAt } }: Fate): Ending | [] {
  if (kind === "failed") return { at: endedAt, cluster, failure: `Pilot ${id}. ${cause}` };
  // That an old pilot retires in good order does not show that a new one would start.
  return kind === "clean" ? { at: startedAt ?? endedAt, cluster } : [];
}

function working({ pilots, nodes }: Present): Ending[] {
  const usable = new Set(
    nodes.flatMap(({ name, states }) => (states.includes("DOWN") || states.includes("INVALID_REG") ? [] : name)),
  );
  return pilots.flatMap(({ id, node, state, startedAt }) =>
    state === "running" && usable.has(node) && startedAt !== undefined
      ? { at: startedAt, cluster: parseJobName(id).cluster }
      : [],
  );
}

function lossOf({ id, name, user, state, nodes, endedAt }: EndedJob, fates: readonly Fate[]): Note | [] {
  const killed = fates.find(
    ({ kind, pilot }) =>
      kind === "killed" && nodes.includes(pilot.node) && Math.abs(pilot.endedAt - endedAt) <= SAME_MOMENT_SECONDS,
  );
  if (state !== "NODE_FAIL" && !(killed && state === "FAILED")) return [];
  const cause = killed ? `pilot ${killed.pilot.id} was killed` : `it lost a node among ${nodes.join(", ")}`;
  const message = `Slurm job ${id} (${name}) of ${user} ended as ${state} when ${cause}, and was not requeued. It must be submitted again.`;
  return { level: "warning", code: "job-lost", message };
}
