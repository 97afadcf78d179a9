/**
 * What the extension and the language server say to each other beyond the standard protocol.
 * This is the only server file that `client/` imports.
 */
import { NotificationType, type Range, RequestType } from "vscode-languageserver";

export interface InitializationOptions {
  /** Only a workspace that the client calls trusted has its settings read. */
  readonly trusted?: boolean;
}

export const LANGUAGE_IDS = { config: "condor-config", submit: "condor-submit", classad: "classad" } as const;

/** The official HTCondor extension's. Where it has claimed a file, we still serve that file if it is one of ours. */
export const FOREIGN_LANGUAGE_ID = "htcondor";

/** The id of a file's language, if it is one of ours. `text` may be only its beginning. */
export const Recognise = new RequestType<{ uri: string; text: string }, string | null, void>("poolkeeper/recognise");

/** The URI of the read-only document with a submit file's job ad. Fails, with the cause, if it makes no job. */
export const GetJobAdDocument = new RequestType<{ uri: string }, string, void>("poolkeeper/jobAd");

/** The value of the selected expression in the ad that it stands in. Fails, with the cause, if it has none. */
export const EvaluateSelection = new RequestType<
  { textDocument: { uri: string }; range: Range },
  string | undefined,
  void
>("poolkeeper/evaluate");

/** The text of a read-only document in the scheme `poolkeeper`: a template, an effective configuration or a job ad. */
export const ReadDocument = new RequestType<{ uri: string }, string, void>("poolkeeper/document");

/** From the server: read this open document again. */
export const DocumentChanged = new NotificationType<{ uri: string }>("poolkeeper/documentChanged");

export interface EffectiveDocument {
  readonly daemon: string;
  readonly summary: string;
  /** Whether it is in `DAEMON_LIST`. */
  readonly started: boolean;
  readonly uri: string;
}

/** For each daemon, the document of what it reads from the configuration around a file. */
export const GetEffectiveDocuments = new RequestType<{ uri: string }, readonly EffectiveDocument[], void>(
  "poolkeeper/effectiveDocuments",
);

export type ViewId = "pools" | "slots" | "queues";

export type ActionId = "drain" | "cancelDrain";

/** Something that an action can be done to. */
export interface Target {
  readonly pool: string;
  readonly name: string;
}

export type RowKind = "pool" | "daemon" | "machine" | "slot" | "schedd" | "owner" | "job" | "message";

export type RowStatus = "ok" | "loading" | "stale" | "failed" | "idle" | "busy" | "draining" | "held" | "done";

export interface Row {
  /** Unique in its view and stable across refreshes, so that expansion and selection survive them. */
  readonly id: string;
  readonly kind: RowKind;
  readonly status: RowStatus;
  readonly label: string;
  readonly description?: string;
  /** Plain text, never Markdown: it holds text from ads. */
  readonly tooltip?: string;
  readonly children: "none" | "collapsed" | "expanded";
  readonly target?: Target;
  /** What can be done to `target` now. */
  readonly actions: readonly ActionId[];
}

export interface Page {
  readonly rows: readonly Row[];
  readonly total: number;
}

export interface PageParams {
  readonly view: ViewId;
  /** The id of the row whose children are wanted; absent for the top level. */
  readonly parent?: string;
  readonly offset: number;
  readonly limit: number;
}

/** Answers at once from what is loaded. The top level is empty only when there is no pool at all. */
export const GetRows = new RequestType<PageParams, Page, void>("poolkeeper/rows");

/** The server polls only what these views show. */
export const SetVisibleViews = new NotificationType<{ views: readonly ViewId[] }>("poolkeeper/visibleViews");

/** Reads the settings and queries the pools again. Answers when that is done. */
export const Refresh = new RequestType<object, null, void>("poolkeeper/refresh");

/** From the server: ask for these views' rows again. */
export const RowsChanged = new NotificationType<{ views: readonly ViewId[] }>("poolkeeper/rowsChanged");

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

/** The settings file in effect. If there is none, the user's is created from a commented template. */
export const EnsureSettingsFile = new RequestType<object, { uri: string }, void>("poolkeeper/settingsFile");
