import { NotificationType, RequestType } from "vscode-languageserver";
import type { Candidates, PlanSummary } from "./actions";
import type { DutyViewId } from "./views";

/** What can be done to something that the controller maintains. Each is the command `poolkeeper.<name>`. */
export type DutyCommand =
  | "startController"
  | "stopController"
  | "launchPilots"
  | "retirePilot"
  | "submitVmJob"
  | "removeGuest"
  | "cancelRequest"
  | "returnHost"
  | "fillPlaceholders"
  | "removePlaceholder";

export interface Leeway {
  /** The views with a duty whose pool takes changes. */
  readonly changeable: readonly DutyViewId[];
  /** Whether any pool does. */
  readonly anyPool: boolean;
  /** Whether any pool is more than a snapshot. */
  readonly anyLivePool: boolean;
  /** As the Pools view would be: with no pool, and no fault in the settings to show. */
  readonly empty: boolean;
}

/** From the server, whenever it has read the settings. */
export const DutiesChanged = new NotificationType<Leeway>("poolkeeper/dutiesChanged");

/** The duties that can take the command, for one that was not started from a row. Each value is as `Row.duty`. */
export const GetDutyCandidates = new RequestType<{ command: DutyCommand }, Candidates, void>(
  "poolkeeper/dutyCandidates",
);

export type Installation = "job" | "systemd";

/** Like the other plans, these change nothing until `RunPlan`. */
export const PlanControllerStart = new RequestType<{ duty: string; as: Installation }, PlanSummary, void>(
  "poolkeeper/planControllerStart",
);

export const PlanControllerStop = new RequestType<{ duty: string }, PlanSummary, void>("poolkeeper/planControllerStop");
