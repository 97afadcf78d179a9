import { ACTIONS } from "../../../pools/actions/actions";
import type { Reading } from "../../../pools/monitor/feed";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { whyReadOnly } from "../../../pools/pool";
import type { ActionId } from "../../protocol";
import { type Branch, changeBranch, type TreeNode } from "./branch";
import { ageOf, statusOf } from "./readings";
import { joinLines, joinParts, timeOf } from "./wording";

/** The row for a pool, in any view. It is open, so that a message under it is seen. */
export function poolNode(
  monitor: PoolMonitor,
  reading: Reading<unknown>,
  branch: () => Branch,
  summary?: string,
): TreeNode {
  const { name, settings } = monitor.pool;
  const { collector, ssh, snapshot, readOnly, meta, via } = settings;
  const recorded = monitor.recordedAt ? `snapshot of ${timeOf(monitor.recordedAt)}` : "snapshot";
  const mode = snapshot === undefined ? readOnly && "read-only" : recorded;
  const place = joinLines(snapshot, collector && `Collector: ${collector}`, ssh && `Through ssh to ${ssh}`);
  return {
    kind: "pool",
    status: statusOf(reading),
    label: name,
    description: joinParts(ageOf(reading), summary, meta && "meta collector", via && `via ${via}`, mode),
    tooltip: reading.failure ?? (place || "The pool that this machine belongs to"),
    pool: name,
    branch: () => changeBranch(branch(), (node) => asIn(monitor, node)),
    expanded: true,
  };
}

/** A row offers only what its pool allows. */
export function asIn(
  { pool, missingTools }: PoolMonitor,
  { actions = [], commands, documents }: TreeNode,
): Partial<TreeNode> {
  const hasTools = (action: ActionId) =>
    !ACTIONS[action].tools.some((tool) => missingTools.reading.last?.data.has(tool));
  return {
    pool: pool.name,
    actions: whyReadOnly(pool) === undefined ? actions.filter(hasTools) : [],
    commands: whyReadOnly(pool) === undefined ? commands : undefined,
    documents: pool.access ? documents : { ad: documents?.ad },
  };
}
