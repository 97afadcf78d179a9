/** The jobs that meet a constraint, from the queues and the recent history. */
import type { ClassAd } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import { UsageError, UserError } from "../../text/errors";
import { Reader } from "../explain/gather";
import { starterOf } from "../explain/universe";
import { idOf, printId } from "../jobs/ids";
import { chooseSchedd } from "../jobs/schedds";
import { NO_SCHEDD } from "../all-jobs";
import type { Pool } from "../pool";
import { awaited, TIMELINE_ATTRIBUTES, waitedSoFar } from "./timeline";

export const PAST_JOBS = 200;
const ATTRIBUTES = [...TIMELINE_ATTRIBUTES, "JobUniverse", "Managed", "WantParallelScheduling"];

export interface JobClass {
  readonly constraint: string;
  /** Without it, every schedd is asked. */
  readonly schedd?: string;
  /** The most jobs to take from each schedd's history. */
  readonly limit?: number;
}

export interface Member {
  readonly schedd: string;
  readonly job: ClassAd;
}

/** `sample` stands for all: the one that has waited longest, or if none waits the newest that has started. */
export async function readClass(
  pool: Pool,
  { constraint, schedd: wanted, limit = PAST_JOBS }: JobClass,
  signal?: AbortSignal,
): Promise<{ members: Member[]; sample: Member; gaps: string[] }> {
  const [problem] = parseExpression(constraint).findings;
  if (problem) throw new UsageError(`The constraint is not a ClassAd expression. ${problem.message}`);
  const { source } = pool;
  const listed = (await source.scheddNames(signal)).map((name) => ({ name, host: name }));
  if (listed.length === 0) throw new UserError(NO_SCHEDD);
  const reader = new Reader(pool, signal);
  const selection = { constraint: withoutPlaceholders(constraint), attributes: ATTRIBUTES };
  const read = async ({ name: schedd }: { name: string }) => {
    // In this order, a job that ends meanwhile is seen twice rather than never.
    const queue = await reader.attempt(`The queue of ${schedd}`, () => source.jobs(schedd, selection, signal));
    const past = await reader.attempt(`The history of ${schedd}`, () =>
      source.history(schedd, selection, limit, signal),
    );
    const jobs = new Map([...(past ?? []), ...(queue ?? [])].map((job) => [printId(idOf(job)), job]));
    return [...jobs.values()].filter((job) => starterOf(job) === "negotiator").map((job) => ({ schedd, job }));
  };
  const schedds = wanted === undefined ? listed : [chooseSchedd(listed, wanted)];
  const members = (await Promise.all(schedds.map(read))).flat();
  const gaps = reader.gaps.toSorted();
  const [sample] = members.toSorted((a, b) => byInterest(a.job, b.job));
  if (sample) return { members, sample, gaps };
  const none = `No job that a negotiator places was found for ${constraint}.`;
  throw new UserError(
    gaps.length > 0 ? [`${none} These could not be read:`, ...gaps].join("\n") : `${none} Check the constraint.`,
  );
}

/** They pass for notebooks so as to get notebooks' slots, but nobody waits on them. */
function withoutPlaceholders(constraint: string): string {
  return /\bPoolkeeper\w/i.test(constraint) ? constraint : `(${constraint}) && PoolkeeperKind =!= "interactive"`;
}

function byInterest(a: ClassAd, b: ClassAd): number {
  // The same moment for both, where a snapshot has no ServerTime.
  const waited = (job: ClassAd) => (awaited(job) ? (waitedSoFar(job, Number.MAX_SAFE_INTEGER) ?? 0) : -1);
  const time = (name: string) => (b.number(name) ?? 0) - (a.number(name) ?? 0);
  return waited(b) - waited(a) || time("JobStartDate") || time("QDate");
}
