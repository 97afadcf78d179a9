import { canRunNow, jobActions } from "../../../pools/actions/offers";
import { jobTarget } from "../../../pools/actions/targets";
import type { Job, JobState } from "../../../pools/model/job";
import type { PastJob } from "../../../pools/model/past-job";
import type { JobGroup } from "../../../pools/model/queue";
import { describeTally, describeTravel } from "../../../pools/model/wording";
import { duration } from "../../../text/wording";
import type { ActionId, RowKind, RowStatus } from "../../protocol";
import { documentUri } from "../documents";
import { startsOfBatch } from "../starts";
import { listBranch, type TreeNode } from "./branch";
import { joinLines, joinParts, timeOf } from "./wording";

/** The queue that a job is in. */
export interface Place {
  readonly pool: string;
  readonly schedd: string;
  /** Whether some of its jobs may be hidden. */
  readonly filtered?: boolean;
}

const STATUSES: Record<JobState, RowStatus> = {
  running: "busy",
  transferring: "busy",
  idle: "idle",
  blocked: "idle",
  preparing: "idle",
  suspended: "idle",
  held: "held",
  completed: "done",
  removed: "done",
  unknown: "ok",
};

/** These can stop a factory or start it again, if they are given its cluster. */
const REACH_FACTORIES: readonly ActionId[] = ["hold", "release", "remove"];

/** An action on it is one on those of its jobs that can take it. */
export function groupNode(place: Place, kind: RowKind, { name, jobs, tally }: JobGroup): TreeNode {
  return {
    kind,
    status: "ok",
    label: name,
    description: describeTally(tally),
    actions: [...new Set([...tally.keys()].flatMap(jobActions))],
    targets(action) {
      const wholeClusters = kind !== "holds" && !place.filtered && REACH_FACTORIES.includes(action);
      const fit = jobs.filter(({ state }) => jobActions(state).includes(action));
      const ids = fit.map(({ id, cluster, fromFactory }) => (wholeClusters && fromFactory ? `${cluster}` : id));
      return [...new Set(ids)].map((id) => jobTarget(place.schedd, id));
    },
    branch: () =>
      listBranch(
        jobs,
        ({ id }) => id,
        (job) => jobNode(place, job),
      ),
  };
}

/** A job that was submitted alone needs no row above it. */
export function batchNode(place: Place, batch: JobGroup): TreeNode {
  const [first, second] = batch.jobs;
  if (first && !second && first.proc === 0 && first.batchName === undefined && !first.fromFactory)
    return jobNode(place, first);
  return {
    ...groupNode(place, "batch", batch),
    starts: first && startsOfBatch(place.schedd, first),
    documents: first && { ad: jobDocuments(place, first).ad },
  };
}

function jobNode(place: Place, job: Job): TreeNode {
  const { id, owner, state, command, slot, holdReason, travel } = job;
  return {
    kind: "job",
    status: STATUSES[state],
    label: id,
    description: joinParts(state, describeTravel(job), programOf(job), holdReason ?? slot),
    tooltip: joinLines(
      `Job ${id} of ${owner}`,
      command,
      travel?.runsIn && `In pool ${travel.runsIn}`,
      travel?.runsAs && `As job ${travel.runsAs}`,
      slot && `On ${slot}`,
      travel?.copyOf && `A copy of ${travel.copyOf}, which controls it`,
      holdReason && `Held: ${holdReason}`,
    ),
    waiting: state === "idle" || state === "held" ? jobTarget(place.schedd, id) : undefined,
    starts: { job: jobTarget(place.schedd, id) },
    commands: canRunNow(job) ? ["runNow"] : undefined,
    actions: jobActions(state),
    targets: () => [jobTarget(place.schedd, id)],
    documents: jobDocuments(place, job),
  };
}

export function pastJobNode(place: Place, job: PastJob): TreeNode {
  const { id, owner, command, ending, failed, endedAt, ranSeconds, removeReason } = job;
  return {
    kind: "job",
    status: failed ? "failed" : "done",
    label: id,
    description: joinParts(ending, owner, programOf(job), endedAt && timeOf(endedAt)),
    tooltip: joinLines(
      `Job ${id} of ${owner}`,
      command,
      `Ran for ${duration(ranSeconds)}`,
      removeReason && `Removed: ${removeReason}`,
    ),
    starts: { job: jobTarget(place.schedd, id) },
    documents: jobDocuments(place, job),
  };
}

function programOf({ command }: Job): string | undefined {
  return command.split(/[/\\]/).at(-1);
}

export function jobDocuments({ pool, schedd }: Place, { id }: Pick<Job, "id">) {
  const job = jobTarget(schedd, id);
  return {
    ad: documentUri(pool, `${id}.job.ad`, { ad: { of: "job", schedd, id } }),
    output: documentUri(pool, `${id}.out.txt`, { job, file: "output" }),
    errorOutput: documentUri(pool, `${id}.err.txt`, { job, file: "error" }),
    events: documentUri(pool, `${id}.log`, { job, file: "events" }),
  };
}
