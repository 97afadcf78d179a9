import { Disposable, EventEmitter, Uri, window, workspace } from "vscode";
import { Diagnose } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Server } from "../server";
import { cancellably } from "../progress";

/** Plain text, so that nothing a daemon says can become a link or a command. */
const REPORT = Uri.from({ scheme: "poolkeeper-doctor", path: "/Pool Access.txt" });

export function registerDoctor(server: Server): Disposable[] {
  const changed = new EventEmitter<Uri>();
  let report = "Run Diagnose Pool Access to fill this in.";
  return [
    Disposable.from(changed),
    workspace.registerTextDocumentContentProvider(REPORT.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => `${report}\n`,
    }),
    // A row names its pool. From the palette, all are examined.
    registerCommand("poolkeeper.doctor", async (row?: { pool?: string }) => {
      const pool = row?.pool;
      const text = await cancellably(`Examining ${pool ?? "the pools"}`, (token) =>
        server.request(Diagnose, { pool }, token),
      );
      report = text;
      changed.fire(REPORT);
      await window.showTextDocument(REPORT, { preview: false });
    }),
  ];
}
