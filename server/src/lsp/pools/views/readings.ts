import type { Reading } from "../../../pools/monitor/feed";
import type { RowStatus } from "../../protocol";
import { type Branch, changeBranch, joinBranches, single, type TreeNode } from "./branch";
import { timeOf } from "./wording";

/** A row with a message's first line. The tooltip has all of it. */
export function messageNode(status: RowStatus, message: string): TreeNode {
  return { kind: "message", status, label: message.split("\n", 1).join(""), tooltip: message };
}

export function statusOf({ last, failure, absence }: Reading<unknown>): RowStatus {
  if (failure !== undefined) return last ? "stale" : "failed";
  return last || absence ? "ok" : "loading";
}

/** For a row's description, if what is under it is not current. */
export function ageOf({ last, failure, old }: Reading<unknown>): string | undefined {
  if (last && failure !== undefined) return "stale";
  return last && old ? `as of ${timeOf(last.at)}` : undefined;
}

/** The rows of a reading. They are never none: a message says if it is loading, has failed, or is empty. */
export function readingBranch<Data>(
  { last, failure, absence }: Reading<Data>,
  toBranch: (data: Data) => Branch,
  whenEmpty: string,
): Branch {
  const rows = last ? toBranch(last.data) : single(undefined);
  if (failure === undefined) {
    const notice = last || absence ? messageNode("ok", absence ?? whenEmpty) : messageNode("loading", "Loading…");
    return joinBranches(single(rows.size === 0 && notice), rows);
  }
  return joinBranches(single(failureNode(failure, last?.at)), changeBranch(rows, asStale));
}

export function failureNode(failure: string, lastGood: Date | undefined): TreeNode {
  return { ...messageNode("failed", failure), description: lastGood && `showing data from ${timeOf(lastGood)}` };
}

/** What could not be seen just now is not shown as a state, and is offered no action. */
export function asStale({ kind }: TreeNode): Partial<TreeNode> | undefined {
  // A schedd is asked for itself, so its own reading says how fresh it is.
  if (kind === "schedd" || kind === "message") return undefined;
  return { status: "stale", actions: [], targets: undefined, commands: undefined };
}
