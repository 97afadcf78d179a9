import { RequestType } from "vscode-languageserver";
import type { DocumentKind, Remark } from "./views";

interface Options {
  drain: { speed?: "graceful" | "quick" | "fast"; reason?: string; resume?: boolean };
  escalateDrain: { speed: "quick" | "fast" };
  cancelDrain: object;
  off: object;
  on: object;
  restart: object;
  reconfig: object;
  priorityFactor: { factor: number };
  hold: { reason?: string };
  release: { reason?: string };
  remove: { reason?: string };
  vacate: { fast?: boolean };
  /** `value` is a ClassAd expression. */
  edit: { attribute: string; value: string };
  priority: { priority: number };
  /** The target is a submit file's path. `folder` is where it is submitted from, on an ssh host. */
  submit: { schedd?: string; folder?: string };
}

export type ActionId = keyof Options;

export type OptionsOf<Id extends ActionId> = Readonly<Options[Id]>;

export type Intent = { [Id in ActionId]: { readonly action: Id; readonly options: OptionsOf<Id> } }[ActionId];

/** Something that an action can be done to. */
export interface Target {
  readonly pool: string;
  readonly name: string;
}

export interface Candidate {
  readonly pool: string;
  /** A target's name, or a document's URI. */
  readonly value: string;
  readonly label: string;
  readonly description: string;
  /** The ssh host on which its pool's tools run. */
  readonly ssh?: string;
}

export interface Candidates {
  readonly candidates: readonly Candidate[];
  /** Why some are missing: a pool is read-only, lacks the tool, or did not answer. */
  readonly notes: readonly string[];
}

/** What the action could be done to, for a command that was not started from a row. For `submit`, the schedds. */
export const GetCandidates = new RequestType<{ action: ActionId }, Candidates, void>("poolkeeper/candidates");

/** The same for a command that shows a log or a job's file. */
export const GetDocumentCandidates = new RequestType<{ kind: Exclude<DocumentKind, "ad"> }, Candidates, void>(
  "poolkeeper/documentCandidates",
);

/** What is wrong with an expression that is meant for a job's ad. */
export const CheckJobValue = new RequestType<{ value: string }, Remark | null, void>("poolkeeper/checkJobValue");

export type PlanParams = Intent & { readonly pool: string; readonly targets: readonly string[] };

export interface PlanSummary {
  readonly id: string;
  /** A question that names the targets, or counts them, and the pool. */
  readonly question: string;
  readonly consequences: readonly string[];
  /** Why some targets are not in it. */
  readonly leftOut: readonly string[];
  /** The exact commands, as a shell would show them. */
  readonly commands: readonly string[];
  /** The same, with a comment on what it does in the place of each script. */
  readonly outline: readonly string[];
}

/** Changes nothing. Fails, with a message for the user, if the action cannot be done. */
export const PlanAction = new RequestType<PlanParams, PlanSummary, void>("poolkeeper/plan");

export interface TargetOutcome {
  readonly target: string;
  /** What reading back showed. */
  readonly result: "done" | "failed" | "unknown";
  /** A whole sentence for the user. */
  readonly message: string;
  /** Of a job that was submitted to run now and found no placeholder, its name as SCHEDD#ID. */
  readonly waiting?: string;
}

/** Runs a plan that the user has confirmed. A plan runs at most once. */
export const RunPlan = new RequestType<{ id: string }, readonly TargetOutcome[], void>("poolkeeper/run");

/** Where the action log is. Null if nothing has been done yet. */
export const GetActionLog = new RequestType<object, { uri: string } | null, void>("poolkeeper/actionLog");
