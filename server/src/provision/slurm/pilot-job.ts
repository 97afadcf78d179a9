/** A pilot as an HTCondor job: what is submitted, and what its ad says afterwards. */
import type { ClassAd } from "../../classad/ad";
import { quoteString } from "../../classad/printer";
import { JOB_ATTRIBUTES, type JobState, toJob } from "../../pools/model/job";
import type { SlurmSettings } from "../../pools/settings/slurm";
import { configText, isQuotable } from "../../recipes/quote";
import { folderOf } from "../../recipes/slurm/layout";
import { tagLines } from "../tags";
import type { Pilot, PilotRequest } from "./model";

export const PILOT_ATTRIBUTES = [
  ...JOB_ATTRIBUTES,
  ...["QDate", "JobCurrentStartDate", "NumJobStarts", "LastRemoteHost"],
  ...["RequestCpus", "RequestMemory", "RequestGpus"],
  ...["PilotJob", "PilotFeatures", "PilotRack", "PilotGangJob", "PilotGangSize"],
  ...["ExitCode", "ExitBySignal", "ExitSignal", "RemoveReason", "ChirpPilotStatus", "ChirpPilotWords"],
];

/** A pilot's own margins are longer than the controller's by this share, within these bounds, so it goes second. */
const GRACE = { share: 0.5, leastSeconds: 20, mostSeconds: 600 };

/** Two negotiation cycles at HTCondor's default pace. */
const RACK_SECONDS = 120;

export function pilotSubmitText(settings: SlurmSettings, requests: readonly PilotRequest[]): string {
  const { name, account } = settings;
  const expiry = withGrace(longestWait(settings));
  const common = [
    "universe = vanilla",
    `executable = ${folderOf(settings)}/pilot`,
    "transfer_executable = false",
    "should_transfer_files = yes",
    'transfer_output_files = ""',
    "initialdir = /",
    // condor_tail can read it while the pilot runs. Its last line stays in the ad, so no files pile up.
    "error = pilot.log",
    'transfer_output_remaps = "pilot.log=/dev/null"',
    "skip_filechecks = true",
    "request_disk = 10 MB",
    `batch_name = slurm-${name}`,
    // Its node's name would be used twice if an evicted pilot started again.
    `periodic_remove = (JobStatus == 1 && NumJobStarts > 0) || ((JobStatus == 1 || JobStatus == 5) && time() - EnteredCurrentStatus > ${expiry})`,

    ...tagLines({ kind: "slurm", name, account }),
  ];
  return [...common, ...requests.flatMap((request) => requestLines(settings, request)), ""].join("\n");
}

/** Each pilot sets every one of these, since a command holds for all the jobs after it. */
function requestLines(settings: SlurmSettings, request: PilotRequest): string[] {
  const { cores, memoryMiB, gpus, features, job, gang } = request;
  // It comes from a machine's ad. One that a job cannot hold costs the preference, not the pilot.
  const rack = isQuotable(request.rack ?? "") && !/[\t\\]/.test(request.rack ?? "") ? request.rack : undefined;
  const { idleMinutes, acceptHours, jobHours } = settings;
  const idle = withGrace(Math.max(idleMinutes * 60, gang ? longestWait(settings) : 0));
  const limits = [idle, acceptHours * 3600, (acceptHours + jobHours) * 3600].map(Math.ceil);
  const offered = features.map((feature) => settings.features[feature] ?? "false");
  const wanted = [settings.requirements, ...offered, rackClause(settings, rack)];
  const clauses = wanted.flatMap((clause) => (clause?.trim() ? [`(${clause})`] : []));
  const commands = {
    arguments: [...limits, ...features].join(" "),
    request_cpus: cores,
    request_memory: `${memoryMiB} MB`,
    request_gpus: gpus,
    requirements: ["MY.NumJobStarts == 0", ...clauses].join(" && "),
    // So that a small pilot does not take the room that was made for a big one.
    priority: cores,
    "MY.PilotJob": job === undefined ? "undefined" : quoteString(job),
    "MY.PilotFeatures": quoteString(features.join(",")),
    "MY.PilotRack": rack === undefined ? "undefined" : quoteString(rack),
    "MY.PilotGangJob": gang ? quoteString(gang.job) : "undefined",
    "MY.PilotGangSize": gang?.size ?? "undefined",
  };
  return [...Object.entries(commands).map(([key, value]) => `${key} = ${configText(String(value))}`), "queue"];
}

/** Not a Rank, which the default NEGOTIATOR_PRE_JOB_RANK overrides. It lapses, since others may take the room first. */
function rackClause({ rackAttribute, waitMinutes }: SlurmSettings, rack: string | undefined): string | undefined {
  if (rack === undefined || !rackAttribute) return undefined;
  const seconds = Math.min(RACK_SECONDS, Math.floor((waitMinutes * 60) / 2));
  return `string(TARGET.${rackAttribute}) =?= ${quoteString(rack)} || time() - MY.QDate >= ${seconds}`;
}

/** The seconds that a pilot may wait for a slot, which takes in a drain if one may be made for it. */
function longestWait({ waitMinutes, makeRoom }: SlurmSettings): number {
  return 60 * (waitMinutes + (makeRoom ? makeRoom.afterMinutes + makeRoom.withinHours * 60 : 0));
}

function withGrace(seconds: number): number {
  return Math.ceil(seconds + Math.min(Math.max(seconds * GRACE.share, GRACE.leastSeconds), GRACE.mostSeconds));
}

const STATES: Partial<Record<JobState, Pilot["state"]>> = {
  idle: "queued",
  running: "running",
  suspended: "running",
  held: "held",
};

export function toPilot(settings: SlurmSettings, ad: ClassAd): Pilot {
  const job = toJob(ad);
  const wasEvicted = job.state === "idle" && (ad.number("NumJobStarts") ?? 0) > 0;
  const state = wasEvicted ? "leaving" : (STATES[job.state] ?? "leaving");
  const [gangJob, gangSize] = [ad.string("PilotGangJob"), ad.number("PilotGangSize")];
  return {
    id: job.id,
    node: `${settings.name}-${job.cluster}x${job.proc}`,
    state,
    cores: ad.number("RequestCpus") ?? 1,
    memoryMiB: ad.number("RequestMemory") ?? 0,
    gpus: ad.number("RequestGpus") ?? 0,
    features: ad.string("PilotFeatures")?.split(",").filter(Boolean) ?? [],
    rack: ad.string("PilotRack"),
    job: ad.string("PilotJob"),
    gang: gangJob !== undefined && gangSize !== undefined ? { job: gangJob, size: gangSize } : undefined,
    submittedAt: ad.number("QDate") ?? 0,
    startedAt: state === "queued" ? undefined : ad.number("JobCurrentStartDate"),
    machine: (job.slot ?? ad.string("LastRemoteHost"))?.replace(/^.*@/, ""),
    holdReason: job.holdReason,
  };
}

export function isPilotNode({ name }: Pick<SlurmSettings, "name">, node: string): boolean {
  return node.startsWith(`${name}-`) && /^\d+x\d+$/.test(node.slice(name.length + 1));
}

export interface PilotEnding {
  /** `withdrawn`: it never started. `killed`: it had no time to requeue its Slurm jobs, or to delete its node. */
  readonly kind: "clean" | "failed" | "evicted" | "killed" | "withdrawn";
  /** Whole sentences. */
  readonly cause: string;
}

/** By the exit statuses in recipes/slurm/scripts/common.sh. */
const ENDINGS: Readonly<Record<number, PilotEnding>> = {
  0: { kind: "clean", cause: "It retired." },
  64: { kind: "failed", cause: "The helper refused it." },
  65: { kind: "failed", cause: "It could not learn the size of its slot." },
  66: { kind: "failed", cause: "It could not become root. Check the sudoers line, and that DISABLE_SETUID is off." },
  67: { kind: "failed", cause: "Slurm is not ready on its machine." },
  68: { kind: "failed", cause: "It could not reach slurmctld." },
  69: { kind: "failed", cause: "Its slurmd failed." },
  70: { kind: "failed", cause: "Slurm could not use its node." },
  71: { kind: "clean", cause: "It left because slurmctld was away." },
  72: { kind: "evicted", cause: "Its time was up." },
  73: { kind: "failed", cause: "Slurm jobs could have outlived it, so it did not start." },
  75: { kind: "evicted", cause: "It was evicted, and gave its Slurm jobs back." },
};

/** Of an ad from the history, with `PILOT_ATTRIBUTES`. */
export function pilotEnding(ad: ClassAd): PilotEnding {
  // HTCondor does not always keep the exit status of a job that it evicted, so the pilot records its own too.
  const status = ad.number("ChirpPilotStatus") ?? (ad.boolean("ExitBySignal") ? undefined : ad.number("ExitCode"));
  if (status === undefined) {
    if (!ad.number("NumJobStarts")) return { kind: "withdrawn", cause: "It was removed before it started." };
    return { kind: "killed", cause: "It was killed with no time to give its Slurm jobs back." };
  }
  const { kind, cause } = ENDINGS[status] ?? { kind: "failed", cause: `It exited with status ${status}.` };
  const words = ad.string("ChirpPilotWords");
  return { kind, cause: words ? `${cause} It said: ${words}` : cause };
}
