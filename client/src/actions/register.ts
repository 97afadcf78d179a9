import { type Disposable, Uri, window } from "vscode";
import {
  type ActionForm,
  type ActionId,
  GetActionForm,
  GetActionLog,
  GetCandidates,
  GetTargets,
  type Intent,
  type Target,
} from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools } from "../pick";
import type { Server } from "../server";
import { chosenRows, type RowNode, type Selection } from "../views/tree-item";
import { perform } from "./perform";
import { askIntent } from "./questions";
import { submit } from "./submit";

export interface Manifest {
  /** A command that the server's list of actions put there has that action's name. */
  readonly contributes: { readonly commands: readonly { readonly command: string; readonly action?: ActionId }[] };
}

export function registerActions(context: Context, { contributes }: Manifest): Disposable[] {
  const { server } = context;
  return [
    ...contributes.commands.flatMap(({ command, action }) =>
      action
        ? registerCommand(command, (row?: RowNode, selection?: Selection) => act(context, action, row, selection))
        : [],
    ),
    registerCommand("poolkeeper.submit", (uri?: Uri) => submit(context, uri)),
    registerCommand("poolkeeper.openActionLog", async () => {
      const log = await server.request(GetActionLog, {});
      if (log) await window.showTextDocument(Uri.parse(log.uri));
      else void window.showInformationMessage("The action log is empty: no pool has been changed from here yet.");
    }),
  ];
}

/** A menu passes its row and the selection. The palette passes nothing. */
async function act(context: Context, action: ActionId, row?: RowNode, selection?: Selection): Promise<void> {
  const { server } = context;
  const form = await server.request(GetActionForm, { action });
  const targets = row ? await targetsOf(server, action, row, selection) : await pickTargets(server, action, form);
  const intent = targets.length > 0 && (await askIntent(server, action, form));
  if (intent) await performInEachPool(context, intent, targets, form.button);
}

async function targetsOf(
  server: Server,
  action: ActionId,
  row: RowNode,
  selection?: Selection,
): Promise<readonly Target[]> {
  // A selection may mix kinds of rows, and a machine's name must not be sent as a job's.
  const rows = chosenRows(row, selection).filter((each) => each.actions.includes(action) || each.kind === row.kind);
  const targets = await server.request(GetTargets, { ...row.arrangement, rows: rows.map(({ id }) => id), action });
  if (targets.length === 0)
    throw new Error("Those rows have changed since they were shown. Look again, and choose anew.");
  return targets;
}

async function pickTargets(server: Server, action: ActionId, { noun, purpose }: ActionForm): Promise<Target[]> {
  const found = await queryingPools((token) => server.request(GetCandidates, { action }, token));
  const wording = { choose: `Choose each ${noun} ${purpose}`, nothingToChoose: `There is no ${noun} ${purpose}.` };
  return (await pick(found, wording, { many: true })).map(({ pool, value }) => ({ pool, name: value }));
}

/** Each pool has a plan and a dialog of its own. Declining one ends the whole. */
async function performInEachPool(
  context: Context,
  intent: Intent,
  targets: readonly Target[],
  button: string,
): Promise<void> {
  for (const pool of new Set(targets.map((target) => target.pool))) {
    const names = targets.filter((target) => target.pool === pool).map(({ name }) => name);
    if (!(await perform(context, { ...intent, pool, targets: names }, button))) return;
  }
}
