import type { Disposable } from "vscode";
import type { RequestType } from "vscode-languageclient";
import type { Candidates, DutyCommand, PlanSummary } from "../../../server/src/lsp/protocol";
import { performPlan } from "../actions/perform";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools, type Wording } from "../pick";
import { chosenRows, type RowNode, type Selection } from "../views/tree-item";
import { type Chosen, dutyOf, pickDuty } from "./choose";

/** A command that is done to some of the things in a duty. */
interface Targeted {
  readonly command: DutyCommand;
  readonly button: string;
  readonly wording: { readonly duty: Wording; readonly targets: Wording };
  readonly list: RequestType<{ duty: string }, Candidates, void>;
  readonly plan: RequestType<{ duty: string; targets: readonly string[] }, PlanSummary, void>;
}

/** It takes the selected rows, or else asks. */
export function registerTargeted(context: Context, { command, button, wording, list, plan }: Targeted): Disposable {
  const { server } = context;

  function perform({ pool, duty }: Chosen, targets: readonly string[]) {
    return performPlan(context, { pool, button, makePlan: (token) => server.request(plan, { duty, targets }, token) });
  }

  /** Each duty has a plan and a dialog of its own. Declining one ends the whole. */
  async function onRows(selected: readonly RowNode[]): Promise<void> {
    const rows = selected.filter((row) => dutyOf(row, command));
    for (const duty of new Set(rows.map((row) => row.duty))) {
      const own = rows.filter((row) => row.duty === duty);
      const [chosen, targets] = [dutyOf(own[0], command), own.flatMap(({ target }) => target ?? [])];
      if (!chosen || !(await perform(chosen, targets))) return;
    }
  }

  async function onPicked(): Promise<void> {
    const chosen = await pickDuty(server, command, wording.duty);
    if (!chosen) return;
    const found = await queryingPools((token) => server.request(list, { duty: chosen.duty }, token));
    const targets = (await pick(found, wording.targets, { many: true })).map(({ value }) => value);
    if (targets.length > 0) await perform(chosen, targets);
  }

  return registerCommand(`poolkeeper.${command}`, (row?: RowNode, selection?: Selection) =>
    dutyOf(row, command) ? onRows(chosenRows(row, selection)) : onPicked(),
  );
}
