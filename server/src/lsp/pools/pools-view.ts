import type { Daemon } from "../../pools/model/daemon";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import { joinLines, joinParts, poolNode, readingBranch } from "./readings";
import type { TreeNode } from "./tree";

/** Pool, then daemons. */
export function poolsView(monitor: PoolMonitor): TreeNode {
  const { reading } = monitor.daemons;
  const branch = readingBranch(reading, {
    items: (daemons) => daemons,
    toNode: daemonNode,
    whenEmpty: "The collector lists no daemon.",
  });
  return poolNode(monitor, reading, branch, monitor.pool.settings.collector);
}

function daemonNode({ type, name, host, version }: Daemon): TreeNode {
  return {
    kind: "daemon",
    status: "ok",
    label: type,
    description: joinParts(name, version),
    tooltip: joinLines(name, host && `Host: ${host}`, version && `HTCondor ${version}`),
  };
}
