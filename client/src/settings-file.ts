import { posix } from "node:path";
import { Uri, window, workspace, type Disposable } from "vscode";
import { EnsureSettingsFile, Refresh } from "../../server/src/lsp/protocol";
import { registerCommand, reportingFailure } from "./commands";
import type { Server } from "./server";

export function registerSettingsFile(server: Server): Disposable[] {
  return [
    registerCommand("poolkeeper.openSettings", async () => {
      const { uri } = await server.request(EnsureSettingsFile, {});
      await window.showTextDocument(Uri.parse(uri));
    }),
    workspace.onDidSaveTextDocument(async ({ uri }) => {
      if (posix.basename(uri.path) === "poolkeeper.jsonc") await reportingFailure(() => server.request(Refresh, {}));
    }),
  ];
}
