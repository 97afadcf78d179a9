import { Uri, workspace } from "vscode";
import { LocateSettingsFile } from "../../../server/src/lsp/protocol";
import { agrees } from "../agrees";
import type { Server } from "../server";

/** Writing beneath unsaved edits would leave the user to choose between those and what is added. */
export async function saveSettingsFirst(server: Server, added: string): Promise<boolean> {
  const file = Uri.parse((await server.request(LocateSettingsFile, {})).uri);
  const draft = workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === file.fsPath);
  if (!draft) return true;
  const detail = `They must be saved before ${added} is added to the file.`;
  return (await agrees("poolkeeper.jsonc has unsaved changes.", detail, "Save and Continue")) && draft.save();
}
