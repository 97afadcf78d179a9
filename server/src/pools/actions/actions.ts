import type { Action } from "./action";
import { DAEMON_ACTIONS } from "./daemons";
import { JOB_ACTIONS } from "./jobs";

export const ACTIONS = { ...DAEMON_ACTIONS, ...JOB_ACTIONS };

export type ActionName = keyof typeof ACTIONS;

/** An action with its options. */
export type Intent = {
  [Name in ActionName]: {
    readonly action: Name;
    readonly options: (typeof ACTIONS)[Name] extends Action<infer Options> ? Options : never;
  };
}[ActionName];
