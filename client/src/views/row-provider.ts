import { EventEmitter, type Disposable, type TreeDataProvider } from "vscode";
import { GetRows, type Row, type ViewId } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import type { Server } from "../server";
import { toTreeItem, type MoreNode, type Node } from "./tree-item";

const PAGE_SIZE = 200;

/** Shows the server's rows for one view, a page at a time. */
export class RowProvider implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  /** How many children the user has asked to see, by parent, where that is more than one page. */
  private readonly limits = new Map<string | undefined, number>();

  readonly onDidChangeTreeData = this.changed.event;
  readonly getTreeItem = toTreeItem;

  constructor(
    private readonly view: ViewId,
    private readonly server: Server,
    private readonly onTopLevel: (empty: boolean) => void,
  ) {}

  async getChildren(node?: Row): Promise<Node[]> {
    const { view } = this;
    const parent = node?.id;
    try {
      const limit = this.limits.get(parent) ?? PAGE_SIZE;
      const { rows, total } = await this.server.request(GetRows, { view, parent, offset: 0, limit });
      if (parent === undefined) this.onTopLevel(total === 0);
      return rows.length < total ? [...rows, { kind: "more", view, parent, shown: rows.length, total }] : [...rows];
    } catch (error) {
      return [failureRow(parent, messageOf(error))];
    }
  }

  showMore({ parent, shown }: MoreNode): void {
    this.limits.set(parent, shown + PAGE_SIZE);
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
