import { type Disposable, Uri, window } from "vscode";
import {
  type ActionId,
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
import { type Action, ACTIONS } from "./actions";
import { perform } from "./perform";
import { submit } from "./submit";

export function registerActions(context: Context): Disposable[] {
  const { server } = context;
  return [
    ...(Object.entries(ACTIONS) as [ActionId, Action][]).map(([id, action]) =>
      // A menu passes its row and the selection. The palette passes nothing.
      registerCommand(`poolkeeper.${id}`, async (row?: RowNode, selection?: Selection) => {
        const targets = row ? await targetsOf(server, id, row, selection) : await pickTargets(server, id, action);
        const options = targets.length > 0 && (await action.ask(server));
        if (options) await performInEachPool(context, { action: id, options } as Intent, targets, action.confirm);
      }),
    ),
    registerCommand("poolkeeper.submit", (uri?: Uri) => submit(context, uri)),
    registerCommand("poolkeeper.openActionLog", async () => {
      const log = await server.request(GetActionLog, {});
      if (log) await window.showTextDocument(Uri.parse(log.uri));
      else void window.showInformationMessage("The action log is empty: no pool has been changed from here yet.");
    }),
  ];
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

async function pickTargets(server: Server, action: ActionId, { choice: [noun, purpose] }: Action): Promise<Target[]> {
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
