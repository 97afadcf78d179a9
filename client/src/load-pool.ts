import { type Disposable, window } from "vscode";
import { LoadPool } from "../../server/src/lsp/protocol";
import { registerCommand } from "./commands";
import { literal } from "./literal";
import { pickPool } from "./pick-pool";
import { cancellably } from "./progress";
import type { Server } from "./server";

export function registerLoadPool(server: Server): Disposable {
  // A lens may pass the pool's name, and a menu passes its row.
  return registerCommand("poolkeeper.loadPool", async (given?: string | { readonly pool?: string }) => {
    const pool =
      (typeof given === "string" ? given : given?.pool) ??
      (await pickPool(server, "Judge open files against which pool?"));
    if (pool === undefined) return;
    const gaps = await cancellably(`Loading the ads of ${pool}`, (token) => server.request(LoadPool, { pool }, token));
    if (gaps.length > 0) void window.showWarningMessage(literal(`Some jobs of ${pool} are missing. ${gaps.join(" ")}`));
  });
}
