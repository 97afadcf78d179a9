import { type Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import { GetSummary } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";

/** Sums up what the views have read. It causes no query, so it says how old its figures are once they stop. */
export class StatusBar implements Disposable {
  private readonly item = window.createStatusBarItem("poolkeeper.summary", StatusBarAlignment.Left);

  constructor(private readonly server: Server) {
    this.item.name = "Poolkeeper";
    this.item.command = "poolkeeper.pools.focus";
  }

  async update(polled: boolean): Promise<void> {
    // The views show why the server does not answer.
    const summary = await this.server.request(GetSummary, {}).catch(() => null);
    if (!summary) {
      this.item.hide();
      return;
    }
    const { text, detail, failing, at } = summary;
    const age = !polled && at !== undefined && `as of ${timeOf(new Date(at))}`;
    const trouble = failing > 0 && `${failing} ${failing === 1 ? "pool is" : "pools are"} not answering`;
    this.item.text = `$(${failing > 0 ? "warning" : "server-environment"}) ${[trouble, text, age].filter(Boolean).join(" · ")}`;
    this.item.tooltip = polled ? detail : `${detail}\nOpen the Pools view to bring this up to date.`;
    this.item.backgroundColor = failing > 0 ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}

function timeOf(date: Date): string {
  return date.toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}
