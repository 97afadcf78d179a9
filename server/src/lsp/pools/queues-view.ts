import { NO_SCHEDD } from "../../pools/all-jobs";
import type { Job, JobState } from "../../pools/model/job";
import type { Owner, Queue, Tally } from "../../pools/model/queue";
import type { Feed } from "../../pools/monitor/feed";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import { count } from "../../text/wording";
import type { RowStatus } from "../protocol";
import { joinLines, joinParts, poolNode, readingBranch, statusOf } from "./readings";
import { branchOf, type TreeNode } from "./tree";

/** In a longer queue, the owners and their counts are the better overview. */
const MAX_EXPANDED_JOBS = 25;

/** Also the order of a summary. */
const STATUSES: ReadonlyMap<JobState, RowStatus> = new Map([
  ["running", "busy"],
  ["transferring", "busy"],
  ["idle", "idle"],
  ["suspended", "idle"],
  ["held", "held"],
  ["completed", "done"],
  ["removed", "done"],
  ["unknown", "ok"],
]);

/** Pool, then schedd, then owner, then jobs. */
export function queuesView(monitor: PoolMonitor): TreeNode {
  const { reading } = monitor.schedds;
  const branch = readingBranch(reading, { items: (schedds) => schedds, toNode: scheddNode, whenEmpty: NO_SCHEDD });
  return poolNode(monitor, reading, branch, reading.last && count(reading.last.data.size, "schedd"));
}

function scheddNode({ reading }: Feed<Queue>, name: string): TreeNode {
  const queue = reading.last?.data;
  const status = statusOf(reading);
  return {
    kind: "schedd",
    status,
    label: name,
    description: joinParts(status === "stale" && "stale", queue && summarize(queue.tally)),
    tooltip: reading.failure,
    branch: readingBranch(reading, {
      items: ({ owners }) => owners,
      toNode: (owner) => ownerNode(owner, (queue?.size ?? 0) <= MAX_EXPANDED_JOBS),
      whenEmpty: "The queue is empty.",
    }),
    expanded: true,
  };
}

function ownerNode({ name, jobs, tally }: Owner, expanded: boolean): TreeNode {
  const branch = branchOf(jobs, jobNode);
  return { kind: "owner", status: "ok", label: name, description: summarize(tally), branch, expanded };
}

function jobNode({ id, owner, state, command, slot, holdReason }: Job): TreeNode {
  return {
    kind: "job",
    status: STATUSES.get(state) ?? "ok",
    label: id,
    description: joinParts(state, command.split(/[/\\]/).at(-1), holdReason ?? slot),
    tooltip: joinLines(`Job ${id} of ${owner}`, command, slot && `On ${slot}`, holdReason && `Held: ${holdReason}`),
  };
}

function summarize(tally: Tally): string {
  const parts = [...STATUSES.keys()].flatMap((state) => {
    const jobs = tally.get(state);
    return jobs === undefined ? [] : [`${jobs} ${state}`];
  });
  return parts.join(", ");
}
