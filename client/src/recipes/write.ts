import { Uri, window, workspace } from "vscode";
import {
  PreviewRecipe,
  PreviewRecipeSettings,
  type RecipeDraft,
  type RecipeOutput,
  WriteRecipe,
  WriteRecipeSettings,
} from "../../../server/src/lsp/protocol";
import { agrees } from "../agrees";
import { literal } from "../literal";
import { onDisk } from "../on-disk";
import { saveSettingsFirst } from "../reach/save-settings";
import type { Server } from "../server";
import type { Previews } from "./previews";

const INSTRUCTIONS = "INSTRUCTIONS.md";

/** Asks for a folder, and for consent. */
export async function writeFiles(server: Server, previews: Previews, draft: RecipeDraft) {
  const folder = await chooseFolder();
  if (!folder) return "declined";
  const target = { ...draft, folder: onDisk(folder) };
  const changes = (await server.request(PreviewRecipe, target)).filter(({ state }) => state !== "same");
  const differing = changes.filter(({ state }) => state === "differs");

  if (differing.length > 0) {
    for (const file of differing.toReversed()) await previews.showChange(file.name, file);
    const names = summarise(differing).join(", ");
    // The user may be elsewhere by the time that this is declined, so no list opens then.
    if (!(await agreesAside(`Replace these in ${folder.fsPath}, as the tabs show? ${names}`, "Replace"))) return "left";
  } else if (changes.length > 0) {
    const detail = [...summarise(changes), "", "Nothing is installed on any machine."].join("\n");
    if (!(await agrees(`Write these files to ${folder.fsPath}?`, detail, "Write"))) return "declined";
  }

  const replacing = Object.fromEntries(differing.map(({ name, existing }) => [name, existing]));
  await server.request(WriteRecipe, { ...target, replacing });
  await window.showTextDocument(Uri.joinPath(folder, INSTRUCTIONS), { preview: false });
  const done = changes.length > 0 ? "The files are written to" : "The same files were already in";
  void window.showInformationMessage(literal(`${done} ${folder.fsPath}. ${INSTRUCTIONS} says how to install them.`));
  return "written";
}

export async function offerSettings(server: Server, previews: Previews, draft: RecipeDraft): Promise<void> {
  if (!(await server.request(PreviewRecipeSettings, draft))) return;
  if (!(await saveSettingsFirst(server, "an entry"))) return;
  const change = await server.request(PreviewRecipeSettings, draft);
  if (!change || change.state === "same") return;

  const { file, state, existing = "", text } = change;
  if (state === "differs") await previews.showChange("poolkeeper.jsonc", { state, existing, text });
  const isWanted =
    state === "new"
      ? await agrees("Add this set-up to your settings?", `${file} gets the entry in ${INSTRUCTIONS}.`, "Add")
      : await agreesAside(`${file} has an entry of this name. Replace it, as the tab shows?`, "Replace Entry");
  if (!isWanted || !(await saveSettingsFirst(server, "an entry"))) return;
  await server.request(WriteRecipeSettings, { ...draft, existing });
}

/** Not modal, so that the differences can be read first. */
async function agreesAside(question: string, button: string): Promise<boolean> {
  return (await window.showWarningMessage(literal(question), button, "Cancel")) === button;
}

async function chooseFolder(): Promise<Uri | undefined> {
  const chosen = await window.showOpenDialog({
    title: "Folder for the Files",
    openLabel: "Write Here",
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: workspace.workspaceFolders?.[0]?.uri,
  });
  return chosen?.[0];
}

/** A line for each machine's folder, since a desktop dialog does not scroll. */
function summarise(outputs: readonly RecipeOutput[]): string[] {
  const entries = outputs.map(({ file, name }) => (file ? `${file.machine}/` : name));
  return [...new Set(entries)].map((entry) => {
    const files = entries.filter((each) => each === entry).length;
    return entry.endsWith("/") ? `${entry} (${files} ${files === 1 ? "file" : "files"})` : entry;
  });
}
