import { NO_SCHEDD } from "../all-jobs";
import type { Use } from "../model/use";
import { totalUse } from "./nodes";
import { countJobs, type JobCounts } from "./queue-figures";
import type { QueuedJob } from "./runs";
import type { Survey } from "./survey";

/** One pool among several. Its fields are public. */
export interface PoolFigures {
  readonly name: string;
  readonly meta: boolean;
  /** The meta collector that it is read through. */
  readonly via: string | null;
  /** `cut-off`: its collector does not answer. `stale`: it does, but some of the figures are old or missing. */
  readonly health: "loading" | "answering" | "stale" | "cut-off";
  readonly cause: string | null;
  /** Of its own slots. */
  readonly use: Use | null;
  /** Those that were submitted in it, wherever they run. */
  readonly jobs: JobCounts | null;
}

/** Other pools count the `copies`. */
export function poolFiguresOf(survey: Survey, copies: ReadonlySet<QueuedJob>): PoolFigures {
  const { pool: name, settings, readings } = survey;
  const { meta = false, via } = settings;
  const [nodes, jobs] = [readings.machines.last?.data.found, readings.queues.last?.data.found];
  return {
    ...{ name, meta, via: via ?? null, ...healthOf(readings, via) },
    use: nodes ? totalUse(nodes) : null,
    jobs: jobs ? countJobs(jobs.filter((job) => !copies.has(job))) : null,
  };
}

function healthOf(
  { machines, daemons, queues }: Survey["readings"],
  via: string | undefined,
): Pick<PoolFigures, "health" | "cause"> {
  if (machines.failure !== undefined) return { health: "cut-off", cause: machines.failure };
  if (!machines.last) return { health: "loading", cause: null };
  if (via !== undefined && machines.last.data.found.length === 0 && daemons.last?.data.found.length === 0) {
    return { health: "cut-off", cause: `The meta collector ${via} has no ad of this pool.` };
  }
  // A pool that only lends its slots has no schedd.
  const ofQueues = queues.failure === NO_SCHEDD && !queues.last ? undefined : queues.failure;
  const age = machines.old ? "These figures are from an earlier reading." : undefined;
  const cause = daemons.failure ?? ofQueues ?? queues.last?.data.missing?.[0] ?? age;
  return cause === undefined ? { health: "answering", cause: null } : { health: "stale", cause };
}
