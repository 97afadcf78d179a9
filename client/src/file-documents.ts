import { type Disposable, Uri, ViewColumn, window } from "vscode";
import { GetEffectiveDocuments, GetJobAdDocument, LANGUAGE_IDS } from "../../server/src/lsp/protocol";
import { registerCommand } from "./commands";
import type { Server } from "./server";

/** The commands that show what the open file comes to: an effective configuration, or a job ad. */
export function registerFileDocuments(server: Server): Disposable[] {
  return [
    // A menu passes the file's URI, and a key binding may pass a daemon's name.
    registerCommand("poolkeeper.showEffectiveConfiguration", (argument?: Uri | string) =>
      showEffectiveConfiguration(server, typeof argument === "string" ? argument : undefined),
    ),
    registerCommand("poolkeeper.showJobAd", () => showJobAd(server)),
  ];
}

async function showJobAd(server: Server): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) throw new Error("Open a submit file first.");
  const uri = await server.request(GetJobAdDocument, { uri: document.uri.toString() });
  await window.showTextDocument(Uri.parse(uri), { viewColumn: ViewColumn.Beside, preview: false });
}

async function showEffectiveConfiguration(server: Server, daemon: string | undefined): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document?.languageId !== LANGUAGE_IDS.config) throw new Error("Open a file of an HTCondor configuration first.");
  const choices = (await server.request(GetEffectiveDocuments, { uri: document.uri.toString() })).map((each) => ({
    label: each.daemon,
    description: each.started ? `In DAEMON_LIST. ${each.summary}` : each.summary,
    uri: Uri.parse(each.uri),
  }));
  const chosen =
    choices.find(({ label }) => label === daemon?.toUpperCase()) ??
    (await window.showQuickPick(choices, { placeHolder: "Show the configuration as which daemon reads it?" }));
  if (chosen) await window.showTextDocument(chosen.uri, { viewColumn: ViewColumn.Beside, preview: false });
}
