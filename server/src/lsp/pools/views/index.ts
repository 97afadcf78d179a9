import type { Fleet } from "../../../pools/monitor/fleet";
import type { PoolMonitor, Topic } from "../../../pools/monitor/pool-monitor";
import { type Arrangement, isDutyView, type PoolViewId, type ViewId } from "../../protocol";
import { type Branch, joinBranches, mapBranch, single, type TreeNode } from "./branch";
import { poolsView } from "./pools-view";
import { queuesView } from "./queues-view";
import { messageNode } from "./readings";
import { slotsView } from "./slots-view";
import { totalNode } from "./summary";

interface View {
  readonly topics: readonly Topic[];
  readonly poolNode: (monitor: PoolMonitor, arrangement: Arrangement) => TreeNode;
}

const VIEWS: Record<PoolViewId, View> = {
  pools: { topics: ["daemons", "slots"], poolNode: poolsView },
  slots: { topics: ["slots"], poolNode: slotsView },
  queues: { topics: ["jobs"], poolNode: queuesView },
};

/** What must be polled of every pool while the view is visible. */
export function topicsOf(view: ViewId): readonly Topic[] {
  // For the hosts that are out of VM service.
  if (view === "vms") return ["slots"];
  return isDutyView(view) ? [] : VIEWS[view].topics;
}

/** A view's top level. */
export function treeOf(fleet: Fleet, arrangement: Arrangement & { readonly view: PoolViewId }): Branch {
  const { monitors, settingsProblem } = fleet;
  return joinBranches(
    single(settingsProblem !== undefined && messageNode("failed", settingsProblem)),
    single(arrangement.view === "pools" && totalNode(fleet)),
    mapBranch(monitors, (monitor) => VIEWS[arrangement.view].poolNode(monitor, arrangement)),
  );
}
