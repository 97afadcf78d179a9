import { NotificationType, type Range, RequestType } from "vscode-languageserver";

export interface InitializationOptions {
  /** Only a workspace that the client calls trusted has its settings read. */
  readonly trusted?: boolean;
  /** The client has the commands that load a pool and show a lens's report. */
  readonly lenses?: boolean;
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
