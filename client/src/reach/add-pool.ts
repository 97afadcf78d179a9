import { commands, window, type Disposable } from "vscode";
import { AddPool, CheckNewPool, TestNewPool } from "../../../server/src/lsp/protocol";
import { agrees } from "../agrees";
import { registerCommand } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";
import { describePool } from "./describe-pool";
import { cancellably } from "../progress";
import { saveSettingsFirst } from "./save-settings";

export function registerAddPool(server: Server): Disposable {
  return registerCommand("poolkeeper.addPool", () => addPool(server));
}

async function addPool(server: Server): Promise<void> {
  if (!(await saveSettingsFirst(server, "a pool"))) return;
  const broken = await server.request(CheckNewPool, {});
  if (broken !== null) throw new Error(`Mend the settings before you add a pool. ${broken}`);

  const pool = await describePool(server);
  if (!pool) return;
  const test = await cancellably(`Testing ${pool.name}`, (token) => server.request(TestNewPool, pool, token));
  if (!test.ok && !(await agrees(`Pool ${pool.name} cannot be reached.`, test.problems.join("\n\n"), "Add Anyway")))
    return;

  // They may have been edited meanwhile.
  if (!(await saveSettingsFirst(server, "a pool"))) return;
  await server.request(AddPool, pool);
  void announce(pool.name, test.ok && test.problems.length > 0);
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
