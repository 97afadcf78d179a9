import { commands, type Disposable } from "vscode";
import { DutiesChanged, DUTY_VIEW_IDS, type Leeway } from "../../../server/src/lsp/protocol";
import type { Context } from "../context";
import { registerController } from "./controller";
import { registerPlaceholders } from "./placeholders";
import { registerSlurm } from "./slurm";
import { registerVms } from "./vm";

export function registerDuties(context: Context): Disposable[] {
  return [
    ...registerController(context),
    ...registerSlurm(context),
    ...registerVms(context),
    ...registerPlaceholders(context),
    context.server.onNotification(DutiesChanged, hideWhatCannotWork),
  ];
}

/** The keys are unset until the server has read the settings, so the palette offers the commands in a new window. */
function hideWhatCannotWork({ changeable, anyPool, anyLivePool, empty }: Leeway): void {
  const set = (key: string, value: boolean) => void commands.executeCommand("setContext", `poolkeeper.${key}`, value);
  // A view that set this would not take it back until it is shown again.
  if (!empty) set("noPools", false);
  set("noPoolToChange", !anyPool);
  set("noLivePool", !anyLivePool);
  set("nothingToControl", changeable.length === 0);
  for (const view of DUTY_VIEW_IDS) set(`nothingToChange.${view}`, !changeable.includes(view));
}
