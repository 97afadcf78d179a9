import { RequestType } from "vscode-languageserver";
import type { PlanSummary } from "./actions";

/** A submit file's path, or an idle job of a pool as SCHEDD#ID. */
export type RankSubject = { readonly file: string } | { readonly pool: string; readonly job: string };

export interface PoolChoice {
  readonly pool: string;
  readonly eligible: boolean;
  /** Its outlook and its route, in a few words. */
  readonly summary: string;
  /** Its figures, or why it cannot be chosen, in a line. */
  readonly detail: string;
}

/** The pools, best first, and the same as a report in plain text with a name for its tab. */
export const RankPools = new RequestType<
  RankSubject,
  { name: string; text: string; choices: readonly PoolChoice[] },
  void
>("poolkeeper/rankPools");

/** The plan that sends a submit file to that pool, by the best route to it. */
export const PlanPlacement = new RequestType<{ file: string; pool: string }, PlanSummary, void>(
  "poolkeeper/planPlacement",
);

/** The plan that brings back the output of a pool's job, given as [SCHEDD#]ID. */
export const PlanFetch = new RequestType<{ pool: string; job: string; folder: string }, PlanSummary, void>(
  "poolkeeper/planFetch",
);
