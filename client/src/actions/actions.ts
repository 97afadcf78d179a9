import type { ActionId } from "../../../server/src/lsp/protocol";

/** The words around an action. What it does, and to what, is the server's business. */
export interface Action {
  /** Its command is `poolkeeper.<id>`. */
  readonly id: ActionId;
  readonly choose: string;
  readonly nothingToChoose: string;
  readonly confirm: string;
  readonly progress: (target: string) => string;
}

export const ACTIONS: readonly Action[] = [
  {
    id: "drain",
    choose: "Choose the machine to drain",
    nothingToChoose: "There is no machine to drain.",
    confirm: "Drain",
    progress: (machine) => `Starting to drain ${machine}`,
  },
  {
    id: "cancelDrain",
    choose: "Choose the machine that should stop draining",
    nothingToChoose: "There is no drain to cancel.",
    // Not "Cancel Drain": the dialog's other button is "Cancel".
    confirm: "Stop Draining",
    progress: (machine) => `Cancelling the drain of ${machine}`,
  },
];
