import { type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { findTemplate } from "../catalog/templates";
import { daemonsOf, effectiveConfiguration, type LinkedText, madeUpAt, pathOf, uriOfMadeUp } from "../editor";
import { UserError } from "../text/errors";
import { GetEffectiveDocuments, GetJobAdDocument, ReadDocument } from "./protocol";
import type { Workspace } from "./workspace";

/** Serves the read-only documents: templates, effective configurations and job ads. */
export function serveMadeUpDocuments(connection: Connection, workspace: Workspace): void {
  connection.onRequest(ReadDocument, ({ uri }) => read(uri, workspace).text);
  connection.onDocumentLinks(({ textDocument }) => [...read(textDocument.uri, workspace).links]);
  connection.onRequest(GetJobAdDocument, ({ uri }) => {
    const file = pathOf(uri);
    const { fault } = jobAdOf(file, workspace);
    return fault === undefined
      ? uriOfMadeUp({ kind: "job", file })
      : new ResponseError(LSPErrorCodes.RequestFailed, fault);
  });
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
  if (document.kind === "job") {
    const { text, fault = "" } = jobAdOf(document.file, workspace);
    return { text: text ?? `${fault.replace(/^/gm, "# ")}\n`, links: [] };
  }
  if (document.kind === "effective") {
    return effectiveConfiguration(workspace.configurationAround(document.file), document.daemon);
  }
  const template = findTemplate(document.category, document.name, workspace.release);
  return { text: `${template?.text ?? "# The release in your settings has no such template."}\n`, links: [] };
}

function jobAdOf(file: string, workspace: Workspace): { text?: string; fault?: string } {
  try {
    const text = workspace.features(file)?.jobAd?.();
    return text === undefined ? { fault: "Open a submit file to see its job ad." } : { text };
  } catch (error) {
    if (error instanceof UserError) return { fault: error.message };
    throw error;
  }
}
