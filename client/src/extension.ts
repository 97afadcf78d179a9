import type { ExtensionContext } from "vscode";
import { registerActions } from "./actions/register";
import { Documents } from "./documents";
import { registerEvaluate } from "./evaluate";
import { registerFileDocuments } from "./file-documents";
import { recogniseFiles } from "./recognise";
import { Server } from "./server";
import { registerReach } from "./reach";
import { registerRowDocuments } from "./views/row-documents";
import { registerSidebar } from "./views/sidebar";

export function activate(context: ExtensionContext): void {
  const server = new Server(context.extensionPath);
  const documents = new Documents(server);
  context.subscriptions.push(
    server,
    ...registerSidebar(server),
    ...registerActions(server),
    ...registerReach(server),
    documents,
    ...registerFileDocuments(server),
    ...registerRowDocuments(server, documents),
    registerEvaluate(server),
    recogniseFiles(server),
  );
}
