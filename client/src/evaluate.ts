import { type Disposable, window } from "vscode";
import { EvaluateSelection } from "../../server/src/lsp/protocol";
import { registerCommand } from "./commands";
import { literal } from "./literal";
import type { Server } from "./server";

export function registerEvaluate(server: Server): Disposable {
  return registerCommand("poolkeeper.evaluateSelection", async () => {
    const editor = window.activeTextEditor;
    const result =
      editor &&
      (await server.request(EvaluateSelection, {
        textDocument: { uri: editor.document.uri.toString() },
        range: { start: editor.selection.start, end: editor.selection.end },
      }));
    if (!result) throw new Error("Select an expression in an ad file first.");
    void window.showInformationMessage(literal(result));
  });
}
