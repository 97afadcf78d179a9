import type { ActionId, Row } from "../../protocol";
import { remember } from "./remember";

/** A row that can make its children. Only those on the page asked for are ever made. */
export interface TreeNode extends Omit<Row, "id" | "children" | "actions"> {
  readonly actions?: Row["actions"];
  /** The names of what the action is done to, if it is chosen for this row. */
  readonly targets?: (action: ActionId) => readonly string[];
  /** Called only if the row is open. */
  readonly branch?: () => Branch;
  readonly expanded?: boolean;
}

/** A row's children, each with a key that stays the same from one refresh to the next. */
export interface Branch {
  readonly size: number;
  /** From 0 up to `size`. */
  at(index: number): readonly [key: string, node: TreeNode] | undefined;
  get(key: string): TreeNode | undefined;
}

const keysOf = remember((items: ReadonlyMap<string, unknown>) => [...items.keys()]);

export function mapBranch<Item>(
  items: ReadonlyMap<string, Item>,
  toNode: (item: Item, key: string) => TreeNode,
): Branch {
  return {
    size: items.size,
    at(index) {
      const key = keysOf(items)[index] ?? "";
      const item = items.get(key);
      return item === undefined ? undefined : [key, toNode(item, key)];
    },
    get(key) {
      const item = items.get(key);
      return item === undefined ? undefined : toNode(item, key);
    },
  };
}

/** For rows without children. Those are seldom looked up, so they are spared an index. */
export function listBranch<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  toNode: (item: Item) => TreeNode,
): Branch {
  return {
    size: items.length,
    at(index) {
      const item = items[index];
      return item === undefined ? undefined : [keyOf(item), toNode(item)];
    },
    get(key) {
      const item = items.find((each) => keyOf(each) === key);
      return item === undefined ? undefined : toNode(item);
    },
  };
}

/** One row, or none. */
export function single(node: TreeNode | false | undefined): Branch {
  return listBranch(
    node ? [node] : [],
    () => "",
    (only) => only,
  );
}

/** One after the other. A key starts with its part's place, so no name from an ad can be taken for a fixed row. */
export function joinBranches(...parts: readonly Branch[]): Branch {
  return {
    size: parts.reduce((sum, { size }) => sum + size, 0),
    at(index) {
      let rest = index;
      for (const [place, part] of parts.entries()) {
        const entry = rest < part.size ? part.at(rest) : undefined;
        if (entry) return [`${place}${entry[0]}`, entry[1]];
        rest -= part.size;
      }
      return undefined;
    },
    get: (key) => parts[Number(key.charAt(0))]?.get(key.slice(1)),
  };
}

type Change = (node: TreeNode) => Partial<TreeNode> | undefined;

/** The same row and all below it, each passed through `change`. One for which it gives nothing stays, with its own. */
export function changeNode(node: TreeNode, change: Change): TreeNode {
  const changes = change(node);
  const below = node.branch;
  return changes ? { ...node, ...changes, branch: below && (() => changeBranch(below(), change)) } : node;
}

export function changeBranch(branch: Branch, change: Change): Branch {
  return {
    size: branch.size,
    at(index) {
      const entry = branch.at(index);
      return entry && [entry[0], changeNode(entry[1], change)];
    },
    get(key) {
      const node = branch.get(key);
      return node && changeNode(node, change);
    },
  };
}
