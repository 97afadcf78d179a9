import type { ClassAd } from "../../classad/ad";
import { markOf } from "../federation/marks";
import { KIND, PLACEHOLDER_KIND } from "./tag-names";

// The tools add nothing to a projection, not even the job's id.
export const JOB_ATTRIBUTES = [
  ...["ClusterId", "ProcId", "Owner", "JobStatus", "Cmd", "RemoteHost"],
  ...["JobBatchName", "HoldReason", "HoldReasonCode", "JobMaterializeNextProcId", KIND],
];

/** JobStatus counts these from 1. 8 is left unknown. The last two came in 25.10 and 25.13. */
const JOB_STATES = [
  ...(["idle", "running", "removed", "completed", "held", "transferring", "suspended"] as const),
  ...(["unknown", "blocked", "preparing"] as const),
] as const;

export type JobState = (typeof JOB_STATES)[number];

export interface Job {
  readonly id: string;
  readonly cluster: number;
  readonly proc: number;
  readonly owner: string;
  readonly state: JobState;
  readonly command: string;
  /** DAGMan gives its own to all its jobs. */
  readonly batchName: string | undefined;
  /** Its cluster makes jobs late, and would replace one that leaves. */
  readonly fromFactory: boolean;
  readonly slot: string | undefined;
  readonly holdReason: string | undefined;
  readonly holdCode: number | undefined;
  /** An ordinary job does not even have the property, which a large queue would pay for. */
  readonly travel?: Travel;
  /** Likewise. */
  readonly isPlaceholder?: true;
}

/** Of a job that has left its pool, or is the copy of one that has. */
export interface Travel {
  readonly sentBy: string | undefined;
  readonly runsIn: string | undefined;
  /** The copy that stands for it there. */
  readonly runsAs: string | undefined;
  readonly copyOf: string | undefined;
}

export function toJob(ad: ClassAd): Job {
  const job = toPlainJob(ad);
  const [sentBy, copyOf] = [markOf(ad, "sentBy"), markOf(ad, "copyOf")];
  if (sentBy === undefined && copyOf === undefined) return job;
  const travel = { sentBy, copyOf, runsIn: markOf(ad, "runsIn"), runsAs: markOf(ad, "runsAs") };
  return { ...job, slot: markOf(ad, "runsOn") ?? job.slot, travel };
}

function toPlainJob(ad: ClassAd): Job {
  const state = JOB_STATES[(ad.number("JobStatus") ?? 0) - 1] ?? "unknown";
  const [cluster, proc] = [ad.number("ClusterId"), ad.number("ProcId")];
  return {
    id: `${cluster ?? "?"}.${proc ?? "?"}`,
    cluster: cluster ?? 0,
    proc: proc ?? 0,
    owner: ad.string("Owner") ?? "(no owner)",
    state,
    command: ad.string("Cmd") ?? "",
    batchName: ad.string("JobBatchName"),
    fromFactory: ad.lookup("JobMaterializeNextProcId") !== undefined,
    slot: ad.string("RemoteHost"),
    holdReason: state === "held" ? ad.string("HoldReason") : undefined,
    holdCode: state === "held" ? ad.number("HoldReasonCode") : undefined,
    ...(ad.string(KIND) === PLACEHOLDER_KIND && { isPlaceholder: true }),
  };
}
