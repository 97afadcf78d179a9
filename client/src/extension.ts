import type { ExtensionContext } from "vscode";
import { registerActions } from "./actions/register";
import { registerDocuments } from "./documents";
import { registerEvaluate } from "./evaluate";
import { recogniseFiles } from "./recognise";
import { Server } from "./server";
import { registerReach } from "./reach";
import { registerSidebar } from "./views/sidebar";

export function activate(context: ExtensionContext): void {
  const server = new Server(context.extensionPath);
  context.subscriptions.push(
    server,
    ...registerSidebar(server),
    ...registerActions(server),
    ...registerReach(server),
    ...registerDocuments(server),
    registerEvaluate(server),
    recogniseFiles(server),
  );
}
