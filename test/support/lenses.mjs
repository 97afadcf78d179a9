import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";

/** An editor that shows lenses, on a language server that was just started, with `folder` as its workspace. */
export async function editorOn(server, folder) {
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  let refreshes = 0;
  connection.onRequest("workspace/codeLens/refresh", () => void refreshes++);
  connection.listen();
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.stdin.end();
    await exited;
    connection.dispose();
  });
  await connection.sendRequest("initialize", {
    processId: process.pid,
    capabilities: { workspace: { codeLens: { refreshSupport: true } } },
    workspaceFolders: [{ name: "work", uri: pathToFileURL(folder).href }],
    initializationOptions: { trusted: true },
  });

  async function open(name, text) {
    const textDocument = { uri: pathToFileURL(`${folder}/${name}`).href, version: 1 };
    const languageId = name.endsWith(".sub") ? "condor-submit" : "condor-config";
    await connection.sendNotification("textDocument/didOpen", { textDocument: { ...textDocument, languageId, text } });
    const lenses = () => connection.sendRequest("textDocument/codeLens", { textDocument });
    return {
      lenses,
      /** Each as "LINE: title", counted from 1. */
      titles: async () => (await lenses()).map(({ range, command }) => `${range.start.line + 1}: ${command.title}`),
      hints: () => connection.sendRequest("textDocument/inlayHint", { textDocument }),
      click: async () => connection.sendRequest("poolkeeper/whatIfReport", (await lenses())[0].command.arguments[0]),
      type(text) {
        textDocument.version++;
        return connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
      },
    };
  }
  return { open, load: (pool) => connection.sendRequest("poolkeeper/loadPool", { pool }), refreshes: () => refreshes };
}
