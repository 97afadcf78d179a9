import { RequestType } from "vscode-languageserver";
import type { Candidates, PlanSummary } from "./actions";

/** The plan that submits those that are missing at this hour. */
export const PlanFill = new RequestType<{ duty: string }, PlanSummary, void>("poolkeeper/planFill");

/** Each value is as `Row.target`. */
export const GetPlaceholders = new RequestType<{ duty: string }, Candidates, void>("poolkeeper/placeholders");

export const PlanPlaceholderRemoval = new RequestType<{ duty: string; targets: readonly string[] }, PlanSummary, void>(
  "poolkeeper/planPlaceholderRemoval",
);
