import type { Disposable } from "vscode";
import type { Row } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Server } from "../server";
import { ACTIONS } from "./actions";
import { perform } from "./perform";
import { pickTarget } from "./pick-target";

export function registerActions(server: Server): Disposable[] {
  return ACTIONS.map((action) =>
    // A menu passes its row. The palette passes nothing.
    registerCommand(`poolkeeper.${action.id}`, async (row?: Row) => {
      const target = row?.target ?? (await pickTarget(server, action));
      if (target) await perform(server, action, target);
    }),
  );
}
