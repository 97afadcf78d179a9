import { type Disposable, ViewColumn, window } from "vscode";
import { GetWhatIfReport, type LensAddress, SHOW_WHAT_IF } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { cancellably } from "../progress";

/** The server makes the lenses. This is what a click on one does. */
export function registerLenses({ server, documents }: Context): Disposable[] {
  return [
    registerCommand(SHOW_WHAT_IF, async (lens: LensAddress) => {
      const { name, text } = await cancellably("Writing the report", (token) =>
        server.request(GetWhatIfReport, lens, token),
      );
      await window.showTextDocument(await documents.hold(name, text), { viewColumn: ViewColumn.Beside });
    }),
  ];
}
