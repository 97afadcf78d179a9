import type { ClientCapabilities, Connection, TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { PoolProcess } from "./pool-process";
import type { Workspace } from "./workspace";

/** What the features share that join the open files to the pools. */
export interface Editing {
  readonly connection: Connection;
  readonly client: ClientCapabilities;
  readonly documents: TextDocuments<TextDocument>;
  readonly workspace: Workspace;
  readonly pools: PoolProcess;
  readonly onFailure: (what: string, error: unknown) => void;
}
