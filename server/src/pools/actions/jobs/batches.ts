/** Turns a schedd's share of the jobs into commands of bounded length. */
import { someOf } from "../../../text/wording";
import { actOnJobs, type Batch, type JobTool } from "../../../tools/condor-act-on-jobs";
import { LONGEST_SELECTION } from "../../jobs/constraint";
import { groupBy } from "../../model/group";
import type { Match, QueuedJob } from "./find-jobs";
import type { Share } from "./job-action";

/** A command is one transaction, during which the schedd serves nobody else. */
const MOST_JOBS = 5000;

export function batchOf({ access, schedd }: Share, jobs: readonly QueuedJob[]): Batch {
  return { collector: access.collector, schedd, targets: new Map(jobs.map(({ id, target }) => [id, target])) };
}

/** Equal parts, each of which `select` names in a text that fits a command. */
export function inParts(
  jobs: readonly QueuedJob[],
  select: (part: readonly QueuedJob[]) => string,
): (readonly QueuedJob[])[] {
  if (jobs.length === 0) return [];
  const parts = Math.ceil(Math.max(select(jobs).length / LONGEST_SELECTION, jobs.length / MOST_JOBS));
  if (parts === 1) return [jobs];
  const size = Math.ceil(jobs.length / parts);
  const slices = Array.from({ length: parts }, (_, index) => jobs.slice(index * size, (index + 1) * size));
  return slices.flatMap((slice) => inParts(slice, select));
}

/** Names each job, so that none that was submitted after the plan is hit. */
export function callsByIds(tool: JobTool, options: readonly string[], share: Share) {
  const ids = (part: readonly QueuedJob[]) => part.map(({ id }) => id);
  return inParts(share.jobs, (part) => ids(part).join(" ")).map((part) =>
    actOnJobs(tool, options, ids(part), batchOf(share, part)),
  );
}

/** A factory would replace the jobs that were held or removed, so a cluster that has one and was named goes whole. */
export function callsWithFactories(tool: JobTool, options: readonly string[], share: Share) {
  const goesWhole = (job: QueuedJob) => share.clusters.has(job.cluster) && hasMoreToCome(job);
  const whole = groupBy(
    share.jobs.filter(goesWhole),
    ({ cluster }) => `${cluster}`,
    (jobs, cluster) => actOnJobs(tool, options, [cluster], batchOf(share, jobs)),
  );
  return [
    ...whole.values(),
    ...callsByIds(tool, options, { ...share, jobs: share.jobs.filter((job) => !goesWhole(job)) }),
  ];
}

/** `named` are the clusters that go whole, for an action that can reach a factory. */
export function describeFactories(jobs: readonly QueuedJob[], named?: readonly Match[]): string[] {
  const keyOf = ({ schedd, cluster }: QueuedJob) => `${schedd}#${cluster}`;
  const whole = new Set(named?.flatMap((match) => match.jobs.slice(0, 1).map(keyOf)));
  const factories = jobs.filter(hasMoreToCome);
  const line = (isWhole: boolean, rest: string) => {
    const clusters = factories.filter((job) => whole.has(keyOf(job)) === isWhole).map(({ cluster }) => `${cluster}`);
    return clusters.length === 0
      ? []
      : [`Cluster ${someOf([...new Set(clusters)])} has jobs still to be made. ${rest}`];
  };
  const cure = named ? " To include them, name the cluster alone." : "";
  return [...line(true, "This applies to the whole cluster."), ...line(false, `They are not affected.${cure}`)];
}

function hasMoreToCome({ ad }: QueuedJob): boolean {
  return (ad.number("JobMaterializeNextProcId") ?? Infinity) < (ad.number("TotalSubmitProcs") ?? Infinity);
}
