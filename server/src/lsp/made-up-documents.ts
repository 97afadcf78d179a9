import type { Connection } from "vscode-languageserver";
import { findTemplate } from "../catalog/templates";
import { daemonsOf, effectiveConfiguration, type LinkedText, madeUpAt, pathOf, uriOfMadeUp } from "../editor";
import { GetEffectiveDocuments, ReadDocument } from "./protocol";
import type { Workspace } from "./workspace";

/** Serves the read-only documents: templates, and effective configurations. */
export function serveMadeUpDocuments(connection: Connection, workspace: Workspace): void {
  connection.onRequest(ReadDocument, ({ uri }) => read(uri, workspace).text);
  connection.onDocumentLinks(({ textDocument }) => [...read(textDocument.uri, workspace).links]);
  connection.onRequest(GetEffectiveDocuments, ({ uri }) => {
    const shown = madeUpAt(uri);
    const file = shown?.kind === "effective" ? shown.file : pathOf(uri);
    return daemonsOf(workspace.configurationAround(file)).map(({ name: daemon, summary, started }) => ({
      daemon,
      summary,
      started,
      uri: uriOfMadeUp({ kind: "effective", daemon, file }),
    }));
  });
}

function read(uri: string, workspace: Workspace): LinkedText {
  const document = madeUpAt(uri);
  if (!document) return { text: "", links: [] };
  if (document.kind === "effective") {
    return effectiveConfiguration(workspace.configurationAround(document.file), document.daemon);
  }
  const template = findTemplate(document.category, document.name, workspace.release);
  return { text: `${template?.text ?? "# The release in your settings has no such template."}\n`, links: [] };
}
