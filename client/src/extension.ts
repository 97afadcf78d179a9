import type { ExtensionContext } from "vscode";
import { registerActions } from "./actions/register";
import { registerDocuments } from "./documents";
import { registerEvaluate } from "./evaluate";
import { recogniseFiles } from "./recognise";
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
    registerEvaluate(server),
    recogniseFiles(server),
  );
}
