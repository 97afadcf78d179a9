import { NEWEST } from "../../catalog/release";
import { Evaluator } from "../../classad/evaluator";
import type { Analysis } from "../../match/analysis";
import { systemHost } from "../../tools/system-host";
import type { JobName } from "../jobs/ids";
import { type JobState, toJob } from "../model/job";
import { releaseOf } from "../model/version";
import type { Pool } from "../pool";
import type { Subject } from "./facts";
import { findJob } from "./find-job";
import type { Finding } from "./finding";
import { gatherFacts } from "./gather";
import { whyHeld } from "./held";
import { whyIdle } from "./idle";
import { whyNotWaiting } from "./not-waiting";
import { assess } from "./situation";

/** `poolkeeper why --format json` prints this, so its fields are public. */
export interface Explanation extends Finding {
  readonly pool: string;
  readonly schedd: string;
  readonly job: string;
  readonly owner: string;
  readonly state: JobState;
  /** Of a snapshot. */
  readonly recordedAt?: string;
  /** What else keeps it idle. */
  readonly also: readonly Finding[];
  readonly unchecked: readonly string[];
  readonly hold?: { readonly code: number; readonly subcode: number };
  readonly match?: Analysis;
}

export async function explainJob(pool: Pool, name: JobName, signal?: AbortSignal): Promise<Explanation> {
  const { recordedAt, ...subject } = await findSubject(pool, name, signal);
  const { schedd, job } = subject;
  const { id, owner, state, holdCode = 0 } = toJob(job);
  const about = { pool: pool.name, schedd, job: id, owner, state, recordedAt };

  if (state === "idle") {
    const situation = assess(await gatherFacts(pool, subject, signal));
    const [answer, ...also] = whyIdle(situation);
    return { ...about, ...answer, also, unchecked: situation.unchecked, match: situation.offers?.analysis };
  }
  if (state !== "held") return { ...about, ...whyNotWaiting(subject), also: [], unchecked: [] };
  const hold = { code: holdCode, subcode: job.number("HoldReasonSubCode") ?? 0 };
  return { ...about, ...whyHeld(subject), also: [], unchecked: [], hold };
}

/** A job, as of now or of when its snapshot was recorded. */
export async function findSubject(
  { source }: Pool,
  name: JobName,
  signal?: AbortSignal,
): Promise<Subject & { readonly recordedAt?: string }> {
  const { schedd, job } = await findJob(source, name, signal);
  const recordedAt = await source.recordedAt?.();
  const now = job.number("ServerTime") ?? Math.floor((recordedAt ?? new Date()).getTime() / 1000);
  const release = releaseOf(job) ?? NEWEST;
  const evaluator = new Evaluator(systemHost(release, new Date(now * 1000)));
  return { job, schedd, now, evaluator, recordedAt: recordedAt?.toISOString() };
}
