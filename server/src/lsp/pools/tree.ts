import type { Page, PageParams, Row } from "../protocol";

/** A row that can make its children. Only those on the page asked for are ever made. */
export interface TreeNode extends Omit<Row, "id" | "children" | "actions"> {
  readonly actions?: Row["actions"];
  readonly branch?: Branch;
  readonly expanded?: boolean;
}

export interface Branch {
  /** A message that goes above the other children. */
  readonly notice?: TreeNode;
  readonly size: number;
  keys(): Iterable<string>;
  get(key: string): TreeNode | undefined;
}

/** The keys from the top down to a row, with null for a notice. As JSON it is the row's id. */
type Path = readonly (string | null)[];

export function branchOf<Item>(
  items: ReadonlyMap<string, Item>,
  toNode: (item: Item, key: string) => TreeNode,
  notice?: TreeNode,
): Branch {
  return {
    notice,
    size: items.size,
    keys: () => items.keys(),
    get(key) {
      const item = items.get(key);
      return item === undefined ? undefined : toNode(item, key);
    },
  };
}

/** A parent that has gone since the client saw it has no children. */
export function pageOf(top: Branch, { parent, offset, limit }: PageParams): Page {
  const path = parent === undefined ? [] : (JSON.parse(parent) as Path);
  const branch = path.reduce<Branch | undefined>((above, key) => above && childOf(above, key)?.branch, top);
  if (!branch) return { rows: [], total: 0 };

  const rows: Row[] = [];
  let index = 0;
  for (const key of keysOf(branch)) {
    if (rows.length >= limit) break;
    const node = index++ >= offset && childOf(branch, key);
    if (node) rows.push(toRow(node, [...path, key]));
  }
  return { rows, total: branch.size + (branch.notice ? 1 : 0) };
}

function* keysOf(branch: Branch): Iterable<string | null> {
  if (branch.notice) yield null;
  yield* branch.keys();
}

function childOf(branch: Branch, key: string | null): TreeNode | undefined {
  return key === null ? branch.notice : branch.get(key);
}

function toRow({ branch, expanded, actions = [], ...face }: TreeNode, path: Path): Row {
  const children = branch ? (expanded ? "expanded" : "collapsed") : "none";
  return { id: JSON.stringify(path), ...face, children, actions };
}
