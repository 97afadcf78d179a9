import { ThemeIcon, TreeItem, TreeItemCollapsibleState } from "vscode";
import type { Arrangement, Row, ViewId } from "../../../server/src/lsp/protocol";
import { iconOf } from "./icons";

export const SHOW_MORE = "poolkeeper.showMore";
export const OPEN_AD = "poolkeeper.openAd";

export interface RowNode extends Row {
  /** That in which the row was shown. */
  readonly arrangement: Arrangement;
}

/** Stands for the rows that have not been asked for yet. */
export interface MoreNode {
  readonly kind: "more";
  readonly view: ViewId;
  readonly parent: string | undefined;
  readonly shown: number;
  readonly total: number;
}

export type Node = RowNode | MoreNode;

/** As VS Code hands it to a command, with gaps where rows are being redrawn. */
export type Selection = readonly (Node | undefined)[];

/** What a menu's command is meant for. A row that was clicked outside the selection stands alone. */
export function chosenRows(row: RowNode | undefined, selection: Selection = []): RowNode[] {
  const nodes = selection.filter((node) => node !== undefined);
  if (!row || nodes.length < selection.length) throw new Error("The view was being redrawn just then. Choose again.");
  const rows = nodes.filter((node) => node.kind !== "more");
  return rows.some(({ id }) => id === row.id) ? rows : [row];
}

const COLLAPSIBLE: Record<Row["children"], TreeItemCollapsibleState> = {
  none: TreeItemCollapsibleState.None,
  collapsed: TreeItemCollapsibleState.Collapsed,
  expanded: TreeItemCollapsibleState.Expanded,
};

export function toTreeItem(node: Node): TreeItem {
  return node.kind === "more" ? moreItem(node) : rowItem(node);
}

function rowItem(row: RowNode): TreeItem {
  const item = new TreeItem(row.label, COLLAPSIBLE[row.children]);
  // VS Code would keep a row shut that it first knew without children.
  item.id = row.children === "none" ? `leaf:${row.id}` : row.id;
  item.description = row.description;
  item.tooltip = row.tooltip;
  item.iconPath = iconOf(row);
  // The menus in package.json look for their action's name in this.
  const documents = Object.keys(row.documents ?? {});
  item.contextValue = [
    ...row.actions,
    ...(row.commands ?? []),
    ...documents,
    ...(row.kind === "pool" ? ["doctor"] : []),
    ...(row.starts ? ["starts"] : []),
    ...(row.waiting ? ["waiting", row.status] : []),
  ].join(" ");
  // A click on a row with children opens those.
  if (row.documents?.ad && row.children === "none")
    item.command = { command: OPEN_AD, title: "Open Ad", arguments: [row] };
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
