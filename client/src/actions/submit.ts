import { type Uri, window, workspace } from "vscode";
import { FOREIGN_LANGUAGE_ID, GetCandidates, LANGUAGE_IDS } from "../../../server/src/lsp/protocol";
import type { Context } from "../context";
import { literal } from "../literal";
import { pick, queryingPools } from "../pick";
import { perform } from "./perform";

const SUBMIT_LANGUAGES: readonly string[] = [LANGUAGE_IDS.submit, FOREIGN_LANGUAGE_ID];
const WORDING = { choose: "Choose the schedd to submit to", nothingToChoose: "There is no schedd to submit to." };
const UNTRUSTED =
  "A submit file can run commands and read other files, so none is used in an untrusted workspace. " +
  "Trust it with Manage Workspace Trust, and try again.";

/** A menu passes the file. The palette means the open one. */
export async function savedSubmitFile(uri: Uri | undefined): Promise<string> {
  if (!workspace.isTrusted) throw new Error(UNTRUSTED);
  const document = uri ? await workspace.openTextDocument(uri) : window.activeTextEditor?.document;
  if (document?.uri.scheme !== "file") throw new Error("Open a submit file that has been saved, and try again.");
  // The server reads it from the disk.
  if (document.isDirty && !(await document.save()))
    throw new Error("The file could not be saved, so nothing was done. Save it, and try again.");
  return document.uri.fsPath;
}

export function isSubmitFileOpen(): boolean {
  return SUBMIT_LANGUAGES.includes(window.activeTextEditor?.document.languageId ?? "");
}

export async function submit(context: Context, uri: Uri | undefined): Promise<void> {
  const file = await savedSubmitFile(uri);
  const destination = await askDestination(context);
  if (!destination) return;
  const { pool, ...options } = destination;
  await perform(context, { action: "submit", options, pool, targets: [file] }, "Submit");
}

/** Asks only what is not plain. Undefined if the user declines. */
export async function askDestination({ server }: Context) {
  const found = await queryingPools((token) => server.request(GetCandidates, { action: "submit" }, token));
  const [schedd] =
    found.candidates.length === 1 && found.notes.length === 0 ? found.candidates : await pick(found, WORDING);
  if (!schedd) return undefined;
  const folder = schedd.ssh === undefined ? "" : await askFolder(schedd.ssh);
  if (folder === undefined) return undefined;
  return { pool: schedd.pool, schedd: schedd.value, folder: folder === "" ? undefined : folder };
}

function askFolder(host: string): PromiseLike<string | undefined> {
  const prompt = literal(`The folder on ${host} that has the job's files. Leave it empty for your home folder there.`);
  return window.showInputBox({ title: "Submit", prompt, ignoreFocusOut: true });
}
