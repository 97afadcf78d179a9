import { posix } from "node:path";
import { TextDocumentSaveReason, Uri, window, workspace, type Disposable, type TextDocument } from "vscode";
import { EnsureSettingsFile, Refresh } from "../../../server/src/lsp/protocol";
import { registerCommand, reportingFailure } from "../commands";
import type { Server } from "../server";

export function registerSettingsFile(server: Server): Disposable[] {
  return [
    registerCommand("poolkeeper.openSettings", async () => {
      const { uri } = await server.request(EnsureSettingsFile, {});
      await window.showTextDocument(Uri.parse(uri));
    }),
    ...onDidFinishEditing(() => void reportingFailure(() => server.request(Refresh, {}))),
  ];
}

/**
 * Fires when the user saves the settings, or leaves them after they were saved automatically.
 * Not on each automatic save: a half-typed collector is somebody else's host, and must not be contacted.
 */
function onDidFinishEditing(listener: () => void): Disposable[] {
  const savingAutomatically = new WeakSet<TextDocument>();
  let draft: TextDocument | undefined;

  function finish(): void {
    draft = undefined;
    listener();
  }

  return [
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (reason === TextDocumentSaveReason.Manual) savingAutomatically.delete(document);
      else savingAutomatically.add(document);
    }),
    workspace.onDidSaveTextDocument((document) => {
      const automatic = savingAutomatically.delete(document);
      if (posix.basename(document.uri.path) !== "poolkeeper.jsonc") return;
      if (automatic && document === window.activeTextEditor?.document) draft = document;
      else finish();
    }),
    window.onDidChangeActiveTextEditor((editor) => {
      // A draft with unsaved changes is about to be saved again.
      if (draft && draft !== editor?.document && !draft.isDirty) finish();
    }),
  ];
}
