import { type Uri, window, workspace } from "vscode";
import { GetCandidates } from "../../../server/src/lsp/protocol";
import type { Context } from "../context";
import { literal } from "../literal";
import { pick, queryingPools } from "../pick";
import { perform } from "./perform";

const WORDING = { choose: "Choose the schedd to submit to", nothingToChoose: "There is no schedd to submit to." };

/** A menu passes the file. The palette means the open one. */
export async function savedSubmitFile(uri: Uri | undefined): Promise<string> {
  const document = uri ? await workspace.openTextDocument(uri) : window.activeTextEditor?.document;
  if (document?.uri.scheme !== "file") throw new Error("Open a submit file that has been saved, and try again.");
  // The server reads it from the disk.
  if (document.isDirty && !(await document.save()))
    throw new Error("The file could not be saved, so nothing was done.");
  return document.uri.fsPath;
}

export async function submit(context: Context, uri: Uri | undefined): Promise<void> {
  const file = await savedSubmitFile(uri);
  const found = await queryingPools(() => context.server.request(GetCandidates, { action: "submit" }));
  const [schedd] =
    found.candidates.length === 1 && found.notes.length === 0 ? found.candidates : await pick(found, WORDING);
  if (!schedd) return;
  const folder = schedd.ssh === undefined ? "" : await askFolder(schedd.ssh);
  if (folder === undefined) return;
  const options = { schedd: schedd.value, folder: folder === "" ? undefined : folder };
  await perform(context, { action: "submit", options, pool: schedd.pool, targets: [file] }, "Submit");
}

function askFolder(host: string): PromiseLike<string | undefined> {
  const prompt = literal(`The folder on ${host} that has the job's files. Leave it empty for your home folder there.`);
  return window.showInputBox({ title: "Submit", prompt, ignoreFocusOut: true });
}
