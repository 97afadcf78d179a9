import { Disposable } from "vscode";
import { GetPools, type Row } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { DashboardTab } from "./tab";

export function registerDashboard(context: Context): Disposable[] {
  let tab: DashboardTab | undefined;

  async function open(row?: Pick<Row, "kind" | "pool">): Promise<void> {
    // The settings may have changed since they were last read.
    await context.server.request(GetPools, {});
    // The view's title button passes whichever row has the focus.
    const pool = row?.kind === "pool" ? row.pool : undefined;
    if (tab) await tab.reveal(pool);
    else tab = new DashboardTab(context, pool ?? null, () => (tab = undefined));
  }

  return [registerCommand("poolkeeper.openDashboard", open), new Disposable(() => tab?.dispose())];
}
