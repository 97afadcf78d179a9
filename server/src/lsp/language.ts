import { inspect } from "node:util";
import { type ClientCapabilities, type Connection, TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { languageOf, madeUpAt, pathOf } from "../editor";
import { type Language, LANGUAGES } from "../rules";
import { serveDriftRequests } from "./drift";
import { serveFeatures } from "./features";
import { serveLensRequests } from "./lenses";
import { serveMadeUpDocuments } from "./made-up-documents";
import { servePoolNames } from "./pool-names";
import type { PoolProcess } from "./pool-process";
import { problemsIn } from "./problems";
import { DocumentChanged, FOREIGN_LANGUAGE_ID, LANGUAGE_IDS, Recognise } from "./protocol";
import { Workspace, type WorkspaceOptions } from "./workspace";

/** Findings wait for a pause in typing. Nothing else does. */
const PAUSE_MS = 200;

/** Keeps a workspace in step with the editor's documents, and the editor in step with its findings. */
export function serveLanguage(
  connection: Connection,
  options: Pick<WorkspaceOptions, "trusted" | "folders" | "env">,
  client: ClientCapabilities,
  pools: PoolProcess,
): { dispose(): void } {
  const documents = new TextDocuments(TextDocument);
  const onFailure = (what: string, error: unknown) => connection.console.error(`${what} failed: ${inspect(error)}`);
  const workspace = new Workspace({ ...options, onChange, onFailure });
  let timer: NodeJS.Timeout | undefined;
  let published: readonly string[] = [];

  function onChange(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void publish().catch((error: unknown) => onFailure("Checking", error)), PAUSE_MS);
  }

  async function publish(): Promise<void> {
    const problems = problemsIn(workspace);
    const uris = new Set([...published, ...problems.keys()]);
    published = [...problems.keys()];
    const madeUp = documents.keys().filter(madeUpAt);
    await Promise.all([
      ...[...uris].map((uri) => connection.sendDiagnostics({ uri, diagnostics: problems.get(uri) ?? [] })),
      ...madeUp.map((uri) => connection.sendNotification(DocumentChanged, { uri })),
    ]);
    // What a name is in one file depends on the others.
    if (client.workspace?.semanticTokens?.refreshSupport) await connection.languages.semanticTokens.refresh();
  }

  documents.onDidChangeContent(({ document }) => {
    const language = languageOfDocument(document);
    if (language) workspace.edit(pathOf(document.uri), document.getText(), language);
    else workspace.close(pathOf(document.uri));
  });
  documents.onDidClose(({ document }) => workspace.close(pathOf(document.uri)));
  documents.listen(connection);
  connection.onRequest(Recognise, ({ uri, text }) => {
    const language = languageOf(pathOf(uri), () => text);
    return language ? LANGUAGE_IDS[language] : null;
  });
  serveFeatures(connection, documents, workspace, onFailure);
  serveMadeUpDocuments(connection, workspace);
  for (const serve of [serveLensRequests, servePoolNames, serveDriftRequests])
    serve({ connection, client, documents, workspace, pools, onFailure });

  return {
    dispose() {
      clearTimeout(timer);
      workspace.dispose();
    },
  };
}

/** Other editors have ids of their own, and send only what the user set them to. */
function languageOfDocument(document: TextDocument): Language | undefined {
  const { languageId, uri } = document;
  return (
    LANGUAGES.find((language) => LANGUAGE_IDS[language] === languageId) ??
    languageOf(pathOf(uri), () => document.getText()) ??
    (languageId === FOREIGN_LANGUAGE_ID ? undefined : "config")
  );
}
