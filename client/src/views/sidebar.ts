import { commands, Disposable, window } from "vscode";
import {
  isDutyView,
  Refresh,
  RowsChanged,
  SetVisibleViews,
  VIEW_IDS,
  type ViewId,
} from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Server } from "../server";
import { registerArranging, type View } from "./arrange";
import { RowProvider } from "./row-provider";
import { StatusBar } from "./status-bar";
import { SHOW_MORE, type MoreNode } from "./tree-item";

export function registerSidebar(server: Server): Disposable[] {
  const views = {
    pools: createView("pools", server),
    slots: createView("slots", server),
    queues: createView("queues", server),
    slurm: createView("slurm", server),
    vms: createView("vms", server),
    placeholders: createView("placeholders", server),
  };
  const statusBar = new StatusBar(server);

  function sendVisibleViews(): void {
    server.notify(SetVisibleViews, { views: VIEW_IDS.filter((id) => views[id].tree.visible) });
  }

  function onVisibilityChange(): void {
    sendVisibleViews();
    void statusBar.update(views.pools.tree.visible);
  }

  function reload(ids: readonly ViewId[]): void {
    for (const { provider, tree } of ids.map((id) => views[id])) {
      // A hidden view is not asked for its rows until it shows again.
      if (tree.visible) void provider.update();
      else provider.reload();
    }
  }

  return [
    Disposable.from(statusBar),
    ...Object.values(views).flatMap(({ provider, tree }) => [
      tree,
      provider,
      tree.onDidChangeVisibility(onVisibilityChange),
      tree.onDidExpandElement(({ element }) => provider.setOpen(element, true)),
      tree.onDidCollapseElement(({ element }) => provider.setOpen(element, false)),
    ]),
    ...registerArranging(server, views.slots, views.queues),
    server.onNotification(RowsChanged, (changed) => {
      reload(changed.views);
      if (changed.views.includes("pools")) void statusBar.update(views.pools.tree.visible);
    }),
    server.onDidStart(() => {
      sendVisibleViews();
      reload(VIEW_IDS);
    }),
    registerCommand("poolkeeper.refresh", async () => {
      await window.withProgress({ location: { viewId: "poolkeeper.pools" } }, () => server.request(Refresh, {}));
      reload(VIEW_IDS);
    }),
    commands.registerCommand(SHOW_MORE, (more: MoreNode) => views[more.view].provider.showMore(more)),
  ];
}

function createView(view: ViewId, server: Server): View {
  const provider = new RowProvider({ view }, server, (empty) => setEmpty(view, empty));
  const options = { treeDataProvider: provider, showCollapseAll: true, canSelectMany: true };
  return { provider, tree: window.createTreeView(`poolkeeper.${view}`, options) };
}

/** The key is unset until the server has answered, so the welcome text never flashes up before the first rows. */
function setEmpty(view: ViewId, empty: boolean): void {
  const key = isDutyView(view) ? `noDuties.${view}` : "noPools";
  void commands.executeCommand("setContext", `poolkeeper.${key}`, empty);
}
