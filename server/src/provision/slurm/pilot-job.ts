/** What a pilot's job ad says of it. */
import type { ClassAd } from "../../classad/ad";
import { JOB_ATTRIBUTES, type JobState, toJob } from "../../pools/model/job";
import type { SlurmSettings } from "../../pools/settings/slurm";
import type { Pilot } from "./model";

export const PILOT_ATTRIBUTES = [
  ...JOB_ATTRIBUTES,
  ...["QDate", "JobCurrentStartDate", "NumJobStarts", "LastRemoteHost"],
  ...["RequestCpus", "RequestMemory", "RequestGpus"],
  ...["PilotJob", "PilotFeatures", "PilotRack", "PilotGangJob", "PilotGangSize"],
  ...["ExitCode", "ExitBySignal", "ExitSignal", "RemoveReason", "ChirpPilotStatus", "ChirpPilotWords"],
];

const STATES: Partial<Record<JobState, Pilot["state"]>> = {
  idle: "queued",
  preparing: "queued",
  blocked: "queued",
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
