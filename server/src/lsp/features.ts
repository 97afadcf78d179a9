import {
  CodeActionKind,
  type Connection,
  type Position,
  type Range,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import * as editor from "../editor";
import { UserError } from "../text/errors";
import { EvaluateSelection } from "./protocol";
import { passedOn } from "./refusal";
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
  documentFormattingProvider: true,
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
    feature: (file: editor.Features, offset: number, params: Asked) => Result,
  ) {
    return (params: Asked): Result | undefined => {
      const { textDocument, position } = params;
      try {
        const file = documents.get(textDocument.uri) && workspace.features(editor.pathOf(textDocument.uri));
        return file && feature(file, offsetOf(textDocument, position), params);
      } catch (error) {
        if (error instanceof UserError) throw passedOn(error);
        onFailure(`A request about ${textDocument.uri}`, error);
        return undefined;
      }
    };
  }

  const spanOf = (document: TextDocumentIdentifier, { start, end }: Range) => ({
    start: offsetOf(document, start),
    end: offsetOf(document, end),
  });

  connection.onCompletion(answer((file, at) => file.complete(at)));
  connection.onSignatureHelp(answer((file, at) => file.signatureHelp?.(at)));
  connection.onHover(answer((file, at) => file.hover(at)));
  connection.onDefinition(answer((file, at) => file.definitions?.(at)));
  connection.onReferences(answer((file, at, { context }) => file.references?.(at, context.includeDeclaration)));
  connection.onPrepareRename(answer((file, at) => file.prepareRename?.(at)));
  connection.onRenameRequest(answer((file, at, { newName }) => file.rename?.(at, newName)));
  connection.onDocumentSymbol(answer((file) => file.outline()));
  connection.onFoldingRanges(answer((file) => file.foldingRanges()));
  connection.onDocumentFormatting(answer((file) => file.format?.()));
  connection.languages.semanticTokens.on((params) => answer((file) => file.semanticTokens?.())(params) ?? { data: [] });
  connection.onRequest(
    EvaluateSelection,
    answer((file, _at, { textDocument, range }) => file.evaluate?.(spanOf(textDocument, range))),
  );
  connection.onCodeAction(
    answer((_file, _at, { textDocument, range, context }) => {
      // Editors ask at every move of the cursor, which must not run the rules ahead of their time.
      if (context.diagnostics.length === 0 && !context.only) return [];
      const file = editor.pathOf(textDocument.uri);
      return editor.quickFixes(workspace.findingsOf(file), spanOf(textDocument, range), workspace.languageOf(file));
    }),
  );
}
