import type { ExtensionContext } from "vscode";
import { registerActions } from "./actions/register";
import { recogniseConfigFiles } from "./config-files";
import { registerDocuments } from "./documents";
import { Server } from "./server";
import { registerSettingsFile } from "./settings-file";
import { registerSidebar } from "./views/sidebar";

export function activate(context: ExtensionContext): void {
  const server = new Server(context.extensionPath);
  context.subscriptions.push(
    server,
    ...registerSidebar(server),
    ...registerActions(server),
    ...registerSettingsFile(server),
    ...registerDocuments(server),
    recogniseConfigFiles(server),
  );
}
