import { RequestType } from "vscode-languageserver";
import type { ActionName, Intent } from "../../pools/actions/actions";
import type { DocumentKind, Remark } from "./views";

export type ActionId = ActionName;

export type { Intent };

export type OptionsOf<Id extends ActionId> = Extract<Intent, { action: Id }>["options"];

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

/** Asks for the option `key`. Without choices, the answer is typed. */
export interface ActionQuestion {
  readonly key: string;
  readonly prompt: string;
  readonly example?: string;
  readonly choices?: readonly { readonly value: unknown; readonly label: string; readonly description: string }[];
}

export interface ActionForm {
  readonly title: string;
  /** What the user chooses, and why: "machine", "to drain". */
  readonly noun: string;
  readonly purpose: string;
  readonly button: string;
  readonly questions: readonly ActionQuestion[];
}

export const GetActionForm = new RequestType<{ action: ActionId }, ActionForm, void>("poolkeeper/actionForm");

/** The option that a typed answer stands for, and what there is to say of it. */
export const ReadActionAnswer = new RequestType<
  { action: ActionId; key: string; text: string },
  { value?: unknown; remark?: Remark },
  void
>("poolkeeper/readActionAnswer");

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
