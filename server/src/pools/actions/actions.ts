import type { Machine } from "../model/machine";
import { type Pool, whyReadOnly } from "../pool";
import type { Action } from "./action";
import { cancelDrain } from "./cancel-drain";
import { drain } from "./drain";

export const ACTIONS = {
  drain,
  cancelDrain,
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;

/** What can be done to the machine as it was last seen. */
export function actionsFor(pool: Pool, machine: Machine): ActionName[] {
  if (whyReadOnly(pool) !== undefined) return [];
  return (Object.keys(ACTIONS) as ActionName[]).filter((name) => ACTIONS[name].appliesTo(machine));
}
