import { commands, type Disposable, window } from "vscode";
import { GetDrift, GetDriftCandidates, LANGUAGE_IDS } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools } from "../pick";
import { pickPool } from "../pick-pool";
import { cancellably } from "../progress";

const WORDING = { choose: "Compare with which daemon?", nothingToChoose: "The collector lists no daemon." };

export function registerDrift(context: Context): Disposable[] {
  return [registerCommand("poolkeeper.showDrift", () => showDrift(context))];
}

async function showDrift({ server, documents }: Context): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document?.languageId !== LANGUAGE_IDS.config) throw new Error("Open a file of an HTCondor configuration first.");
  const pool = await pickPool(server, "Compare with a daemon of which pool?", { live: true });
  if (pool === undefined) return;
  const [daemon] = await pick(
    await queryingPools((token) => server.request(GetDriftCandidates, { pool }, token)),
    WORDING,
  );
  if (!daemon) return;

  const { value: target, label } = daemon;
  const sides = await cancellably(`Asking ${label}`, (token) =>
    server.request(GetDrift, { uri: document.uri.toString(), pool, target }, token),
  );
  // As configuration files, the two would be checked, and fill the Problems view.
  const hold = (side: "running" | "tree") => documents.hold(`${pool} ${label} ${side}.properties`, sides[side]);
  const [running, tree] = await Promise.all([hold("running"), hold("tree")]);
  await commands.executeCommand("vscode.diff", running.uri, tree.uri, `${label} ↔ your files`, { preview: false });
}
