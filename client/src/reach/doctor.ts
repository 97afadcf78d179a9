import { type Disposable, window } from "vscode";
import { Diagnose } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { cancellably } from "../progress";

export function registerDoctor({ server, documents }: Context): Disposable {
  // A row names its pool. From the palette, all are examined.
  return registerCommand("poolkeeper.doctor", async (row?: { pool?: string }) => {
    const pool = row?.pool;
    const text = await cancellably(`Examining ${pool ?? "the pools"}`, (token) =>
      server.request(Diagnose, { pool }, token),
    );
    // Plain text, so that nothing a daemon says can become a command.
    await window.showTextDocument(await documents.hold("Pool Access.txt", `${text}\n`), { preview: false });
  });
}
