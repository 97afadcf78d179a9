import { RequestType } from "vscode-languageserver";
import type { PlanSummary } from "./actions";

/** An idle job as SCHEDD#ID, or a submit file's path. `folder` is where that is submitted from, on an ssh host. */
export type NowSubject =
  { readonly job: string } | { readonly file: string; readonly schedd: string; readonly folder?: string };

/** What is left to do for a job that no placeholder fits. */
export interface NowOption {
  readonly way: "evict" | "startPlaceholder";
  /** Whole sentences, which name whatever would be evicted. */
  readonly summary: string;
  readonly plan: PlanSummary;
}

export interface NowObstacle {
  readonly headline: string;
  readonly reasons: readonly string[];
  readonly options: readonly NowOption[];
}

/** Changes nothing. Any of its plans can be given to `RunPlan`, which evicts no job but those that the plan names. */
export const PlanRunNow = new RequestType<
  { pool: string; subject: NowSubject },
  { plan: PlanSummary } | NowObstacle,
  void
>("poolkeeper/planRunNow");
