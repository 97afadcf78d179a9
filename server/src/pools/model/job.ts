import type { ClassAd } from "../../classad/ad";

// The tools add nothing to a projection, not even the job's id.
export const JOB_ATTRIBUTES = ["ClusterId", "ProcId", "Owner", "JobStatus", "Cmd", "RemoteHost", "HoldReason"];

/** JobStatus counts these from 1. */
const JOB_STATES = ["idle", "running", "removed", "completed", "held", "transferring", "suspended"] as const;

export type JobState = (typeof JOB_STATES)[number] | "unknown";

export interface Job {
  readonly id: string;
  readonly owner: string;
  readonly state: JobState;
  readonly command: string;
  readonly slot: string | undefined;
  readonly holdReason: string | undefined;
}

export function toJob(ad: ClassAd): Job {
  const state = JOB_STATES[(ad.number("JobStatus") ?? 0) - 1] ?? "unknown";
  return {
    id: `${ad.number("ClusterId") ?? "?"}.${ad.number("ProcId") ?? "?"}`,
    owner: ad.string("Owner") ?? "(no owner)",
    state,
    command: ad.string("Cmd") ?? "",
    slot: ad.string("RemoteHost"),
    holdReason: state === "held" ? ad.string("HoldReason") : undefined,
  };
}

/** GlobalJobId is SCHEDD#CLUSTER.PROC#TIME. */
export function scheddOf(ad: ClassAd): string {
  return ad.string("GlobalJobId")?.split("#", 1)[0] ?? "(unknown schedd)";
}
