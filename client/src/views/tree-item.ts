import { ThemeIcon, TreeItem, TreeItemCollapsibleState } from "vscode";
import type { Row, ViewId } from "../../../server/src/lsp/protocol";
import { iconOf } from "./icons";

export const SHOW_MORE = "poolkeeper.showMore";

/** Stands for the rows that have not been asked for yet. */
export interface MoreNode {
  readonly kind: "more";
  readonly view: ViewId;
  readonly parent: string | undefined;
  readonly shown: number;
  readonly total: number;
}

export type Node = Row | MoreNode;

const COLLAPSIBLE: Record<Row["children"], TreeItemCollapsibleState> = {
  none: TreeItemCollapsibleState.None,
  collapsed: TreeItemCollapsibleState.Collapsed,
  expanded: TreeItemCollapsibleState.Expanded,
};

export function toTreeItem(node: Node): TreeItem {
  return node.kind === "more" ? moreItem(node) : rowItem(node);
}

function rowItem(row: Row): TreeItem {
  const item = new TreeItem(row.label, COLLAPSIBLE[row.children]);
  item.id = row.id;
  item.description = row.description;
  item.tooltip = row.tooltip;
  item.iconPath = iconOf(row);
  // The menus in package.json look for their action's name in this.
  item.contextValue = row.actions.join(" ");
  // By default a screen reader gets the tooltip alone, which need not name the row.
  item.accessibilityInformation = { label: [row.label, row.description].filter(Boolean).join(", ") };
  return item;
}

function moreItem(more: MoreNode): TreeItem {
  const item = new TreeItem("Show more");
  // A new id for each page, or the selection would follow this row down past the rows that it has just brought.
  item.id = `more:${more.shown}:${more.parent ?? ""}`;
  item.description = `${more.shown.toLocaleString()} of ${more.total.toLocaleString()} shown`;
  item.iconPath = new ThemeIcon("ellipsis");
  item.command = { command: SHOW_MORE, title: "Show more", arguments: [more] };
  return item;
}
