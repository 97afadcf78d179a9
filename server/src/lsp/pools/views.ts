import type { Fleet } from "../../pools/monitor/fleet";
import type { PoolMonitor, Topic } from "../../pools/monitor/pool-monitor";
import type { Page, PageParams, ViewId } from "../protocol";
import { poolsView } from "./pools-view";
import { queuesView } from "./queues-view";
import { messageNode } from "./readings";
import { slotsView } from "./slots-view";
import { branchOf, pageOf, type TreeNode } from "./tree";

export const VIEWS: Record<ViewId, { topic: Topic; poolNode: (monitor: PoolMonitor) => TreeNode }> = {
  pools: { topic: "daemons", poolNode: poolsView },
  slots: { topic: "slots", poolNode: slotsView },
  queues: { topic: "jobs", poolNode: queuesView },
};

export function rowsOf({ monitors, settingsProblem }: Fleet, params: PageParams): Page {
  const notice = settingsProblem === undefined ? undefined : messageNode("failed", settingsProblem);
  return pageOf(branchOf(monitors, VIEWS[params.view].poolNode, notice), params);
}
