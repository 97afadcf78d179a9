/** The submit description of some pilots. */
import { quoteString } from "../../classad/printer";
import type { SlurmSettings } from "../../pools/settings/slurm";
import { configText, isQuotable } from "../../recipes/quote";
import { folderOf } from "../../recipes/slurm/layout";
import { tagLines } from "../tags";
import type { PilotRequest } from "./model";

type Commands = Readonly<Record<string, string | number>>;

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
  const own = requests.map((request) => commandsFor(settings, request));
  return [...common, ...linesFor(own), `queue ${requests.length}`, ""].join("\n");
}

/** HTCondor is to drop files with several queue statements, so a command that differs is looked up by the job's number. */
function linesFor(pilots: readonly Commands[]): string[] {
  return Object.keys(pilots[0] ?? {}).flatMap((command) => {
    const values = pilots.map((commands) => configText(String(commands[command])));
    if (new Set(values).size === 1) return `${command} = ${values[0] ?? ""}`;
    // With `request_` at its start, the name would ask for a resource.
    const macro = `pilot_${command.replace("MY.", "")}`;
    return [...values.map((value, proc) => `${macro}_${proc} = ${value}`), `${command} = $(${macro}_$(Process))`];
  });
}

function commandsFor(settings: SlurmSettings, request: PilotRequest): Commands {
  const { cores, memoryMiB, gpus, features, job, gang } = request;
  // It comes from a machine's ad. One that a job cannot hold costs the preference, not the pilot.
  const rack = isQuotable(request.rack ?? "") && !/[\t\\]/.test(request.rack ?? "") ? request.rack : undefined;
  const { idleMinutes, acceptHours, jobHours } = settings;
  const idle = withGrace(Math.max(idleMinutes * 60, gang ? longestWait(settings) : 0));
  const limits = [idle, acceptHours * 3600, (acceptHours + jobHours) * 3600].map(Math.ceil);
  const offered = features.map((feature) => settings.features[feature] ?? "false");
  const wanted = [settings.requirements, ...offered, rackClause(settings, rack)];
  const clauses = wanted.flatMap((clause) => (clause?.trim() ? [`(${clause})`] : []));
  return {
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
