/** `poolkeeper why-slow --format json` prints a `Diagnosis`, so these fields are public. Times are in seconds. */
import type { CauseCode } from "../explain/finding";
import type { JobState } from "../model/job";

/** In a job's order. `room` is every cycle that considers the job and gives it no slot. */
export type StageName = "advertise" | "cycle" | "room" | "claim" | "start";

/** The time between two timestamps of a job's ad. docs/why-slow.md says which. */
export type SpanName =
  "total" | "queue" | "match" | "refused" | "throttle" | "start" | "transfer-queue" | "transfer" | "setup";

export interface Measurement {
  /** How many of the jobs have both timestamps. */
  readonly jobs: number;
  readonly median: number;
  readonly worst: number;
  /** `SCHEDD#CLUSTER.PROC`. */
  readonly worstJob: string;
}

export type Measurements = Partial<Record<SpanName, Measurement>>;

export interface Stage {
  readonly stage: StageName;
  /** Whether the jobs' ads time it, or the present knobs limit it, or neither. */
  readonly basis: "measured" | "bounded" | "unseen";
  /** The median, if it is measured. */
  readonly seconds?: number;
  /** If it is bounded. */
  readonly atMost?: number;
  /** As the running daemons have them. One that could not be read is absent. */
  readonly knobs: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
  readonly cures: readonly string[];
}

export interface Verdict {
  /** Where most of the wait goes, or where a waiting job is. Absent if it is short, or nothing shows where. */
  readonly stage?: StageName;
  readonly knob?: string;
  /** As `poolkeeper why` names it. */
  readonly cause?: CauseCode;
  /** False where the ads point to the stage and do not prove it. */
  readonly certain: boolean;
  readonly answer: string;
  readonly evidence: readonly string[];
  readonly cures: readonly string[];
}

export interface Influence {
  readonly factor: "user-priority" | "job-priority" | "machine-rank" | "pre-job-rank" | "job-rank" | "post-job-rank";
  /** What it decides: when such a job starts, only on which slot, or nothing. */
  readonly decides: "when" | "where" | "nothing" | "unknown";
  readonly why: string;
}

/** The negotiator's last reported cycles. */
export interface Cycles {
  /** Of the longest. */
  readonly length: number;
  /** From the end of one to the end of the next, the latest first. */
  readonly periods: readonly number[];
  /** Since the latest ended. */
  readonly age: number;
}

export interface Diagnosis extends Verdict {
  readonly pool: string;
  /** The job asked about. Of a class, the one whose schedd, negotiator and slots stand for all. */
  readonly job: string;
  readonly schedd: string;
  readonly state: JobState;
  readonly class?: { readonly constraint: string; readonly jobs: number; readonly started: number };
  /** Of a snapshot. */
  readonly recordedAt?: string;
  /** The jobs that have yet to execute, and how long they have waited. */
  readonly waiting?: Measurement;
  readonly measured: Measurements;
  readonly stages: readonly Stage[];
  /** The one that serves the job. */
  readonly negotiator?: { readonly name: string; readonly cycles?: Cycles };
  readonly influences: readonly Influence[];
  /** What else would keep such a job waiting. */
  readonly also: readonly Verdict[];
  readonly unchecked: readonly string[];
}
