import { showBytes } from "../../../text/bytes";
import type { ActionId, Page, PageParams, Row, Target } from "../../protocol";
import type { Branch, TreeNode } from "./branch";

/** The keys from the top down to a row. As JSON it is the row's id. */
type Path = readonly string[];

/** A parent that has gone since the client saw it has no children. */
export function pageOf(top: Branch, { parent, offset, limit }: PageParams): Page {
  const path = parent === undefined ? [] : (JSON.parse(parent) as Path);
  const branch = branchAt(top, path);
  if (!branch) return { rows: [], total: 0 };

  // By key, since a dump may hold an ad twice, and the editor refuses a page with two rows of one id.
  const rows = new Map<string, Row>();
  let repeats = 0;
  for (let index = offset; index < branch.size && rows.size < limit; index++) {
    const [key = "", node] = branch.at(index) ?? [];
    if (!node || rows.has(key)) repeats++;
    else rows.set(key, toRow(node, [...path, key]));
  }
  return { rows: [...rows.values()], total: branch.size - repeats };
}

export function targetsOf(top: Branch, ids: readonly string[], action: ActionId): Target[] {
  return ids.flatMap((id) => {
    const path = JSON.parse(id) as Path;
    const { pool, targets } = branchAt(top, path.slice(0, -1))?.get(path.at(-1) ?? "") ?? {};
    return pool === undefined || !targets ? [] : targets(action).map((name) => ({ pool, name }));
  });
}

function branchAt(top: Branch, path: Path): Branch | undefined {
  return path.reduce<Branch | undefined>((above, key) => above?.get(key)?.branch?.(), top);
}

function toRow(node: TreeNode, path: Path): Row {
  const { kind, status, label, description, tooltip, pool, actions = [], documents, waiting, branch, expanded } = node;
  const { duty, commands, target, starts } = node;
  return {
    ...{ id: JSON.stringify(path), kind, status, pool, actions, documents, waiting, starts, duty, commands, target },
    label: showBytes(label),
    description: description && showBytes(description),
    tooltip: tooltip && showBytes(tooltip),
    children: branch ? (expanded ? "expanded" : "collapsed") : "none",
  };
}
