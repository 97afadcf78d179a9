import { commands, window, type Disposable } from "vscode";
import { Refresh, RowsChanged, SetVisibleViews, type ViewId } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Server } from "../server";
import { RowProvider } from "./row-provider";
import { SHOW_MORE, type MoreNode } from "./tree-item";

const VIEWS: readonly ViewId[] = ["pools", "slots", "queues"];

export function registerSidebar(server: Server): Disposable[] {
  const views = VIEWS.map((id) => {
    const provider = new RowProvider(id, server, setNoPools);
    const tree = window.createTreeView(`poolkeeper.${id}`, { treeDataProvider: provider, showCollapseAll: true });
    return { id, provider, tree };
  });

  function sendVisibleViews(): void {
    server.notify(SetVisibleViews, { views: views.filter(({ tree }) => tree.visible).map(({ id }) => id) });
  }

  function reload(ids: readonly ViewId[]): void {
    for (const { id, provider } of views) if (ids.includes(id)) provider.reload();
  }

  return [
    ...views.flatMap(({ provider, tree }) => [tree, provider, tree.onDidChangeVisibility(sendVisibleViews)]),
    server.onNotification(RowsChanged, (changed) => reload(changed.views)),
    server.onDidStart(() => {
      sendVisibleViews();
      reload(VIEWS);
    }),
    registerCommand("poolkeeper.refresh", async () => {
      await window.withProgress({ location: { viewId: "poolkeeper.pools" } }, () => server.request(Refresh, {}));
      reload(VIEWS);
    }),
    commands.registerCommand(SHOW_MORE, (more: MoreNode) => {
      views.find(({ id }) => id === more.view)?.provider.showMore(more);
    }),
  ];
}

/** The key is unset until the server has answered, so the welcome text never flashes up before the first rows. */
function setNoPools(noPools: boolean): void {
  void commands.executeCommand("setContext", "poolkeeper.noPools", noPools);
}
