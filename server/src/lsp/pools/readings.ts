import type { Reading } from "../../pools/monitor/feed";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import type { RowStatus } from "../protocol";
import { type Branch, branchOf, type TreeNode } from "./tree";

/** A row with a message's first line. The tooltip has all of it. */
export function messageNode(status: RowStatus, message: string): TreeNode {
  return { kind: "message", status, label: message.split("\n", 1).join(""), tooltip: message };
}

export function statusOf({ last, failure }: Reading<unknown>): RowStatus {
  if (failure !== undefined) return last ? "stale" : "failed";
  return last ? "ok" : "loading";
}

interface Contents<Data, Item> {
  readonly items: (data: Data) => ReadonlyMap<string, Item>;
  readonly toNode: (item: Item, key: string) => TreeNode;
  readonly whenEmpty: string;
}

/** The rows of a reading. They are never none: a message says if it is loading, has failed, or is empty. */
export function readingBranch<Data, Item>(reading: Reading<Data>, contents: Contents<Data, Item>): Branch {
  const { last, failure } = reading;
  const items = last ? contents.items(last.data) : new Map<string, Item>();
  if (failure === undefined) {
    const notice = last ? messageNode("ok", contents.whenEmpty) : messageNode("loading", "Loading…");
    return branchOf(items, contents.toNode, items.size === 0 ? notice : undefined);
  }
  const description = last && `showing data from ${timeOf(last.at)}`;
  const notice = { ...messageNode("failed", failure), description };
  return branchOf(items, (item, key) => staleNode(contents.toNode(item, key)), notice);
}

/** The row for a pool, in any view. It is open, so that a message under it is seen. */
export function poolNode(monitor: PoolMonitor, reading: Reading<unknown>, branch: Branch, summary?: string): TreeNode {
  const { name, settings } = monitor.pool;
  const { collector, snapshot, readOnly } = settings;
  const recorded = monitor.recordedAt ? `snapshot of ${timeOf(monitor.recordedAt)}` : "snapshot";
  const mode = snapshot === undefined ? readOnly && "read-only" : recorded;
  return {
    kind: "pool",
    status: statusOf(reading),
    label: name,
    description: joinParts(statusOf(reading) === "stale" && "stale", summary, mode),
    tooltip: reading.failure ?? snapshot ?? collector ?? "The pool that this machine belongs to",
    branch,
    expanded: true,
  };
}

export function joinParts(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function joinLines(...lines: readonly (string | false | undefined)[]): string {
  return lines.filter(Boolean).join("\n");
}

/** What could not be seen just now is not shown as a state, and is offered no action. */
function staleNode(node: TreeNode): TreeNode {
  const { branch, kind } = node;
  // A schedd is asked for itself, so its own reading says how fresh it is.
  if (kind === "schedd") return node;
  const get = (key: string) => {
    const child = branch?.get(key);
    return child && staleNode(child);
  };
  return { ...node, status: "stale", actions: [], branch: branch && { ...branch, get } };
}

function timeOf(date: Date): string {
  return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
