import { EventEmitter, type Disposable, type TreeDataProvider } from "vscode";
import { type Arrangement, GetRows, type Row } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import type { Server } from "../server";
import { toTreeItem, type MoreNode, type Node, type RowNode } from "./tree-item";

const PAGE_SIZE = 200;

/** Shows the server's rows for one view, a page at a time. */
export class RowProvider implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  /** How many children the user has asked to see, by parent, where that is more than one page. */
  private readonly limits = new Map<string | undefined, number>();

  readonly onDidChangeTreeData = this.changed.event;
  readonly getTreeItem = toTreeItem;

  constructor(
    public arrangement: Arrangement,
    private readonly server: Server,
    private readonly onTopLevel: (empty: boolean) => void,
  ) {}

  async getChildren(node?: RowNode): Promise<Node[]> {
    const { arrangement } = this;
    const { view } = arrangement;
    const parent = node?.id;
    try {
      const limit = this.limits.get(parent) ?? PAGE_SIZE;
      const { rows, total } = await this.server.request(GetRows, { ...arrangement, parent, offset: 0, limit });
      if (parent === undefined) this.onTopLevel(total === 0);
      const nodes = rows.map((row) => ({ ...row, arrangement }));
      return rows.length < total ? [...nodes, { kind: "more", view, parent, shown: rows.length, total }] : nodes;
    } catch (error) {
      return [{ ...failureRow(parent, messageOf(error)), arrangement }];
    }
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
    this.changed.fire(undefined);
  }

  dispose(): void {
    this.changed.dispose();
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
