import {
  CodeActionKind,
  type Connection,
  LSPErrorCodes,
  type Position,
  ResponseError,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import * as editor from "../editor";
import { UserError } from "../text/errors";
import type { Workspace } from "./workspace";

export const LANGUAGE_CAPABILITIES: ServerCapabilities = {
  textDocumentSync: TextDocumentSyncKind.Incremental,
  completionProvider: { triggerCharacters: [".", "(", "$", '"', ":"] },
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  documentLinkProvider: {},
  foldingRangeProvider: true,
  semanticTokensProvider: { legend: editor.TOKEN_LEGEND, full: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
};

interface Params {
  readonly textDocument: TextDocumentIdentifier;
  readonly position?: Position;
}

/** Hands each request to its feature. */
export function serveFeatures(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  workspace: Workspace,
  onFailure: (what: string, error: unknown) => void,
): void {
  const offsetOf = ({ uri }: TextDocumentIdentifier, position?: Position) =>
    (position && documents.get(uri)?.offsetAt(position)) ?? 0;

  /** A refusal reaches the user. A bug is only logged, since it would come up again at every keystroke. */
  function answer<Asked extends Params, Result>(
    feature: (file: editor.OpenFile, offset: number, params: Asked) => Result,
  ) {
    return (params: Asked): Result | undefined => {
      const { textDocument, position } = params;
      try {
        const file = documents.get(textDocument.uri) && workspace.file(editor.pathOf(textDocument.uri));
        return file && feature(file, offsetOf(textDocument, position), params);
      } catch (error) {
        if (error instanceof UserError) throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
        onFailure(`A request about ${textDocument.uri}`, error);
        return undefined;
      }
    };
  }

  connection.onCompletion(answer(editor.complete));
  connection.onSignatureHelp(answer(editor.signatureHelp));
  connection.onHover(answer(editor.hover));
  connection.onDefinition(answer(editor.definitionsAt));
  connection.onReferences(answer((file, at, { context }) => editor.referencesAt(file, at, context.includeDeclaration)));
  connection.onPrepareRename(answer(editor.prepareRename));
  connection.onRenameRequest(answer((file, at, { newName }) => editor.rename(file, at, newName)));
  connection.onDocumentSymbol(answer((file) => editor.outline(file)));
  connection.onFoldingRanges(answer(editor.foldingRanges));
  connection.languages.semanticTokens.on((params) => answer(editor.semanticTokens)(params) ?? { data: [] });
  connection.onCodeAction(
    answer(({ configuration, source }, _at, { textDocument, range, context }) => {
      // Editors ask at every move of the cursor, which must not run the rules ahead of their time.
      if (context.diagnostics.length === 0 && !context.only) return [];
      const findings = workspace.findingsIn(configuration).filter((finding) => finding.source.path === source.path);
      const selection = { start: offsetOf(textDocument, range.start), end: offsetOf(textDocument, range.end) };
      return editor.quickFixes(findings, selection);
    }),
  );
}
