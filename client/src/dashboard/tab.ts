import { commands, Disposable, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import {
  type Dashboard,
  DashboardChanged,
  LeaveDashboard,
  Refresh,
  RefreshDashboard,
  WatchDashboard,
} from "../../../server/src/lsp/protocol";
import { messageOf, reportingFailure } from "../commands";
import type { Context } from "../context";
import type { Server } from "../server";
import { SHOW_ROWS } from "../views/arrange";
import { pageHtml } from "./html";
import { checkMessage, type ToPage } from "./messages";

/** The dashboard's tab. Its pools are polled only while it is in sight. */
export class DashboardTab {
  private readonly server: Server;
  private readonly panel: WebviewPanel;
  private shown: Dashboard | undefined;
  private visible = true;
  private latestRequest = 0;

  constructor(
    { server, extensionPath }: Context,
    private pool: string | null,
    onClose: () => void,
  ) {
    const folder = Uri.joinPath(Uri.file(extensionPath), "dist");
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    const panel = window.createWebviewPanel("poolkeeper.dashboard", "Dashboard", ViewColumn.Active, options);
    [this.server, this.panel] = [server, panel];
    const subscriptions = Disposable.from(
      panel.webview.onDidReceiveMessage((message) => reportingFailure(() => this.receive(message))),
      panel.onDidChangeViewState(() => this.setVisible(panel.visible)),
      server.onNotification(DashboardChanged, () => void this.update()),
      server.onDidStart(() => void this.update()),
    );
    panel.onDidDispose(() => {
      subscriptions.dispose();
      this.leave(true);
      onClose();
    });
    panel.webview.html = pageHtml(panel.webview, folder);
  }

  /** With no pool, what it showed last. */
  async reveal(pool: string | undefined): Promise<void> {
    this.pool = pool ?? this.pool;
    this.panel.reveal();
    await this.update();
  }

  dispose(): void {
    this.panel.dispose();
  }

  private async receive(unchecked: unknown): Promise<void> {
    const message = checkMessage(unchecked, this.shown);
    if (!message) return;
    if (message.type === "follow") return commands.executeCommand(SHOW_ROWS, message.link);
    if (message.type === "verify") return commands.executeCommand("poolkeeper.verifyLinks", { link: message.link });
    if (message.type === "choose") this.pool = message.pool;
    if (message.type === "refresh") {
      // The first reads the settings again, and starts the pool service if it has ended.
      const both = Promise.all([this.server.request(Refresh, {}), this.server.request(RefreshDashboard, {})]);
      await window.withProgress({ location: { viewId: "poolkeeper.pools" } }, () => both);
    }
    await this.update();
  }

  private setVisible(visible: boolean): void {
    if (visible === this.visible) return;
    this.visible = visible;
    if (visible) void this.update();
    else this.leave(false);
  }

  private leave(closed: boolean): void {
    this.visible = false;
    // A service that has ended polls nothing.
    this.server.request(LeaveDashboard, { closed }).catch(() => undefined);
  }

  private async update(): Promise<void> {
    if (!this.visible) return;
    const request = ++this.latestRequest;
    const message = await this.server.request(WatchDashboard, { pool: this.pool }).then(
      (dashboard): ToPage => ({ type: "dashboard", dashboard }),
      (error: unknown): ToPage => ({ type: "failure", text: messageOf(error) }),
    );
    if (request === this.latestRequest) await this.post(message);
  }

  private async post(message: ToPage): Promise<void> {
    if (!this.visible) return;
    if (message.type === "dashboard") {
      this.shown = message.dashboard;
      this.panel.title = `Dashboard: ${message.dashboard.pool ?? "all pools"}`;
    }
    await this.panel.webview.postMessage(message);
  }
}
