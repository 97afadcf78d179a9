import type { Disposable } from "vscode";
import { GetPlaceholders, PlanFill, PlanPlaceholderRemoval } from "../../../server/src/lsp/protocol";
import { type MakePlan, performPlan } from "../actions/perform";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import type { RowNode } from "../views/tree-item";
import { dutyOf, pickDuty } from "./choose";
import { registerTargeted } from "./targets";

const STOCK = { choose: "Which set of placeholders?", nothingToChoose: "No placeholders can be changed from here." };
const TO_REMOVE = {
  choose: "Choose each placeholder to remove",
  nothingToChoose: "There is no placeholder to remove.",
};

export function registerPlaceholders(context: Context): Disposable[] {
  const { server } = context;

  async function fill(row?: RowNode): Promise<void> {
    const chosen = dutyOf(row, "fillPlaceholders") ?? (await pickDuty(server, "fillPlaceholders", STOCK));
    if (!chosen) return;
    const makePlan: MakePlan = (token) => server.request(PlanFill, { duty: chosen.duty }, token);
    await performPlan(context, { pool: chosen.pool, button: "Submit Placeholders", makePlan });
  }

  return [
    registerCommand("poolkeeper.fillPlaceholders", fill),
    registerTargeted(context, {
      command: "removePlaceholder",
      button: "Remove",
      wording: { duty: STOCK, targets: TO_REMOVE },
      list: GetPlaceholders,
      plan: PlanPlaceholderRemoval,
    }),
  ];
}
