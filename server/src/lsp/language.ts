import {
  type CodeAction,
  CodeActionKind,
  type Connection,
  type Diagnostic as LspDiagnostic,
  DiagnosticSeverity,
  type Range,
  type ServerCapabilities,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { NEWEST } from "../catalog/release";
import { systemHost } from "../tools/system-host";
import { Configuration } from "../config/configuration";
import { complete } from "../editor/completion";
import { checkConfiguration } from "../rules/config";
import type { Diagnostic } from "../rules/rule";
import type { Span } from "../text/span";

export const LANGUAGE_CAPABILITIES: ServerCapabilities = {
  textDocumentSync: TextDocumentSyncKind.Incremental,
  completionProvider: { triggerCharacters: [".", "("] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
};

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

interface Analysis {
  readonly document: TextDocument;
  readonly configuration: Configuration;
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks and completes the open files. */
export function serveLanguage(connection: Connection): void {
  const documents = new TextDocuments(TextDocument);
  const analyses = new Map<string, Analysis>();

  documents.onDidChangeContent(({ document }) => {
    const { uri, version } = document;
    const configuration = new Configuration(
      { focus: uri },
      {
        host: systemHost(NEWEST),
        files: { read: (path) => ({ path, text: document.getText() }), list: () => undefined },
      },
    );
    const diagnostics = checkConfiguration(configuration);
    analyses.set(uri, { document, configuration, diagnostics });
    void connection.sendDiagnostics({ uri, version, diagnostics: diagnostics.map((each) => toLsp(document, each)) });
  });

  documents.onDidClose(({ document: { uri } }) => {
    analyses.delete(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
  });

  connection.onCompletion(({ textDocument, position }) => {
    const analysis = analyses.get(textDocument.uri);
    return analysis && complete(analysis.configuration, analysis.document.offsetAt(position));
  });

  connection.onCodeAction(({ textDocument, range }) => {
    const analysis = analyses.get(textDocument.uri);
    return analysis && quickFixes(analysis, range);
  });

  documents.listen(connection);
}

function quickFixes({ document, diagnostics }: Analysis, range: Range): CodeAction[] {
  return diagnostics.flatMap((diagnostic) => {
    const { fix, span } = diagnostic;
    if (!fix || span.end < document.offsetAt(range.start) || span.start > document.offsetAt(range.end)) return [];
    const edit = { changes: { [document.uri]: [{ range: toRange(document, span), newText: fix.text }] } };
    return { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics: [toLsp(document, diagnostic)], edit };
  });
}

function toLsp(document: TextDocument, { span, severity, code, message }: Diagnostic): LspDiagnostic {
  return { range: toRange(document, span), severity: SEVERITIES[severity], code, source: "poolkeeper", message };
}

function toRange(document: TextDocument, { start, end }: Span): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}
