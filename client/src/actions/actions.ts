import type { ActionId, OptionsOf } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import { askDrain, askEdit, askEscalation, askFactor, askPriority, askReason, askVacate } from "./questions";

/** The words around an action. What it does, and to what, is the server's business. */
export interface Action<Id extends ActionId = ActionId> {
  /** What the user chooses, and what is to be done to it: "machine", "to drain". */
  readonly choice: readonly [noun: string, purpose: string];
  /** The dialog's button. */
  readonly confirm: string;
  readonly ask: (server: Server) => Promise<OptionsOf<Id> | undefined>;
}

const noOptions = () => Promise.resolve({});

/** Each has the command `poolkeeper.<id>`. Submitting starts from a file, and has its own. */
export const ACTIONS: { readonly [Id in Exclude<ActionId, "submit">]: Action<Id> } = {
  drain: { choice: ["machine", "to drain"], confirm: "Drain", ask: askDrain },
  escalateDrain: { choice: ["machine", "whose drain to speed up"], confirm: "Escalate", ask: askEscalation },
  // Not "Cancel Drain": the dialog's other button is "Cancel".
  cancelDrain: { choice: ["machine", "whose drain to cancel"], confirm: "Stop Draining", ask: noOptions },
  off: { choice: ["daemon", "to turn off"], confirm: "Turn Off", ask: noOptions },
  on: { choice: ["master", "whose daemons to turn on"], confirm: "Turn On", ask: noOptions },
  restart: { choice: ["daemon", "to restart"], confirm: "Restart", ask: noOptions },
  reconfig: { choice: ["daemon", "to reconfigure"], confirm: "Reconfigure", ask: noOptions },
  priorityFactor: { choice: ["user", "whose priority factor to set"], confirm: "Set Factor", ask: askFactor },
  hold: { choice: ["job", "to hold"], confirm: "Hold", ask: () => askReason("Hold") },
  release: { choice: ["job", "to release"], confirm: "Release", ask: noOptions },
  remove: { choice: ["job", "to remove"], confirm: "Remove", ask: () => askReason("Remove") },
  vacate: { choice: ["job", "to vacate"], confirm: "Vacate", ask: askVacate },
  edit: { choice: ["job", "to edit"], confirm: "Edit", ask: askEdit },
  priority: { choice: ["job", "whose priority to set"], confirm: "Set Priority", ask: askPriority },
};
