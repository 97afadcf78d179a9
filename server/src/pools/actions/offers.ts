import type { Machine } from "../model/machine";
import type { ActionName } from "./actions";

/** What can be done to the machine as it was last seen. */
export function machineActions({ draining }: Machine): ActionName[] {
  return draining ? ["cancelDrain"] : ["drain"];
}
