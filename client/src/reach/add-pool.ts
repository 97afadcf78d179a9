import { commands, Uri, window, workspace, type Disposable } from "vscode";
import { AddPool, CheckNewPool, LocateSettingsFile, TestNewPool } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";
import { describePool } from "./describe-pool";
import { cancellably } from "./progress";

export function registerAddPool(server: Server): Disposable {
  return registerCommand("poolkeeper.addPool", () => addPool(server));
}

async function addPool(server: Server): Promise<void> {
  if (!(await saveSettingsFirst(server))) return;
  const broken = await server.request(CheckNewPool, {});
  if (broken !== null) throw new Error(`Mend the settings before you add a pool. ${broken}`);

  const pool = await describePool(server);
  if (!pool) return;
  const test = await cancellably(`Testing ${pool.name}`, (token) => server.request(TestNewPool, pool, token));
  if (!test) return;
  if (!test.ok && !(await agrees(`Pool ${pool.name} cannot be reached.`, test.problems.join("\n\n"), "Add Anyway")))
    return;

  // They may have been edited meanwhile.
  if (!(await saveSettingsFirst(server))) return;
  await server.request(AddPool, pool);
  void announce(pool.name, test.ok && test.problems.length > 0);
}

/** Writing beneath unsaved edits would leave the user to choose between those and the new pool. */
async function saveSettingsFirst(server: Server): Promise<boolean> {
  const file = Uri.parse((await server.request(LocateSettingsFile, {})).uri);
  const draft = workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === file.fsPath);
  if (!draft) return true;
  const detail = "They must be saved before a pool is added to the file.";
  return (await agrees("poolkeeper.jsonc has unsaved changes.", detail, "Save and Continue")) && draft.save();
}

async function agrees(message: string, detail: string, button: string): Promise<boolean> {
  return (await window.showWarningMessage(message, { modal: true, detail }, button)) === button;
}

async function announce(pool: string, hasWarnings: boolean): Promise<void> {
  if (!hasWarnings) {
    await window.showInformationMessage(literal(`Added pool ${pool}.`));
  } else if (
    await window.showWarningMessage(literal(`Added pool ${pool}. Not everything can be done there.`), "Show Why")
  ) {
    await commands.executeCommand("poolkeeper.doctor", { pool });
  }
}
