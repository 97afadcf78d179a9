import { RequestType } from "vscode-languageserver";
import type { Candidates, PlanSummary } from "./actions";

export interface PilotOrder {
  readonly count: number;
  readonly cores: number;
  readonly memoryMiB: number;
  readonly gpus: number;
}

/** Without an order, the pilots that the waiting jobs need. */
export const PlanLaunch = new RequestType<{ duty: string; order?: PilotOrder }, PlanSummary, void>(
  "poolkeeper/planLaunch",
);

/** The pilots and the stale nodes that can be retired. Each value is as `Row.target`. */
export const GetRetirable = new RequestType<{ duty: string }, Candidates, void>("poolkeeper/retirable");

export const PlanRetire = new RequestType<{ duty: string; targets: readonly string[] }, PlanSummary, void>(
  "poolkeeper/planRetire",
);
