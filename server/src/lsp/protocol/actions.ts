import { RequestType } from "vscode-languageserver";

export type ActionId = "drain" | "cancelDrain";

/** Something that an action can be done to. */
export interface Target {
  readonly pool: string;
  readonly name: string;
}

export interface Candidates {
  readonly candidates: readonly { readonly target: Target; readonly description: string }[];
  /** Why a pool offers none: it is read-only, or did not answer. */
  readonly notes: readonly string[];
}

/** What the action could be done to, for a command that was not started from a row. */
export const GetCandidates = new RequestType<{ action: ActionId }, Candidates, void>("poolkeeper/candidates");

export interface PlanParams {
  readonly action: ActionId;
  readonly pool: string;
  readonly targets: readonly string[];
}

export interface PlanSummary {
  readonly id: string;
  /** A question that names the targets and the pool. */
  readonly question: string;
  readonly consequences: readonly string[];
  /** The exact commands, as a shell would show them. */
  readonly commands: readonly string[];
}

/** Changes nothing. Fails, with a message for the user, if the action cannot be done. */
export const PlanAction = new RequestType<PlanParams, PlanSummary, void>("poolkeeper/plan");

export interface TargetOutcome {
  readonly target: string;
  /** What reading back showed. */
  readonly result: "done" | "failed" | "unknown";
  /** A whole sentence for the user. */
  readonly message: string;
}

/** Runs a plan that the user has confirmed. A plan runs at most once. */
export const RunPlan = new RequestType<{ id: string }, readonly TargetOutcome[], void>("poolkeeper/run");
