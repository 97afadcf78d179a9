import { isDeepStrictEqual } from "node:util";
import { EventEmitter, type Disposable, type TreeDataProvider } from "vscode";
import { type Arrangement, GetRows, type Page, type Row } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import type { Server } from "../server";
import { toTreeItem, type MoreNode, type Node, type RowNode } from "./tree-item";

const PAGE_SIZE = 200;

/** Shows the server's rows for one view, a page at a time. */
export class RowProvider implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  /** How many children the user has asked to see, by parent, where that is more than one page. */
  private readonly limits = new Map<string | undefined, number>();
  /** What VS Code was last given, by parent. */
  private readonly shown = new Map<string | undefined, Page>();
  private readonly closed = new Set<string>();

  readonly onDidChangeTreeData = this.changed.event;
  readonly getTreeItem = toTreeItem;
  /** VS Code needs this to reveal a row, and only those at the top are revealed. */
  readonly getParent = () => undefined;

  constructor(
    public arrangement: Arrangement,
    private readonly server: Server,
    private readonly onTopLevel: (empty: boolean) => void,
  ) {}

  async getChildren(node?: RowNode): Promise<Node[]> {
    const { arrangement } = this;
    const parent = node?.id;
    const page = await this.fetch(parent);
    this.shown.set(parent, page);
    if (parent === undefined) this.onTopLevel(page.total === 0);
    // One that was closed, went, and came back open.
    else this.closed.delete(parent);
    const { rows, total } = page;
    const nodes = rows.map((row) => ({ ...row, arrangement }));
    const more: MoreNode = { kind: "more", view: arrangement.view, parent, shown: rows.length, total };
    return rows.length < total ? [...nodes, more] : nodes;
  }

  /** Redraws only if an open row has changed. While VS Code redraws, a click on a row finds nothing behind it. */
  async update(): Promise<void> {
    if (await this.hasChanged(undefined)) this.reload();
  }

  setOpen(node: Node, open: boolean): void {
    if (node.kind === "more") return;
    if (!open) this.closed.add(node.id);
    // VS Code shows the children that it had, however old.
    else if (this.closed.delete(node.id)) void this.update();
  }

  showMore({ parent, shown }: MoreNode): void {
    this.limits.set(parent, shown + PAGE_SIZE);
    this.reload();
  }

  rearrange(change: Partial<Arrangement>): void {
    this.arrangement = { ...this.arrangement, ...change };
    this.limits.clear();
    this.reload();
  }

  reload(): void {
    this.shown.clear();
    this.changed.fire(undefined);
  }

  dispose(): void {
    this.changed.dispose();
  }

  private async hasChanged(parent: string | undefined): Promise<boolean> {
    const page = await this.fetch(parent);
    if (!isDeepStrictEqual(page, this.shown.get(parent))) return true;
    const open = page.rows.filter(({ id }) => this.shown.has(id) && !this.closed.has(id));
    return (await Promise.all(open.map(({ id }) => this.hasChanged(id)))).includes(true);
  }

  private async fetch(parent: string | undefined): Promise<Page> {
    try {
      const limit = this.limits.get(parent) ?? PAGE_SIZE;
      return await this.server.request(GetRows, { ...this.arrangement, parent, offset: 0, limit });
    } catch (error) {
      return { rows: [failureRow(parent, messageOf(error))], total: 1 };
    }
  }
}

/** An empty tree would read as an empty pool. */
function failureRow(parent: string | undefined, cause: string): Row {
  return {
    id: `failure:${parent ?? ""}`,
    kind: "message",
    status: "failed",
    label: "Could not load these rows",
    description: cause,
    tooltip: `${cause}\nRefresh to try again. The Poolkeeper output channel has the details.`,
    children: "none",
    actions: [],
  };
}
