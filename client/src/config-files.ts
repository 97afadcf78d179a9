import { posix } from "node:path";
import { languages, Uri, workspace, type Disposable, type TextDocument } from "vscode";

/** What VS Code falls back on for `50-site.conf` and `50-site`. Any other language was somebody's choice. */
const FALLBACK_LANGUAGES = ["properties", "plaintext"];

/**
 * Claims the files of a `config.d` that lies beside a `condor_config`, as in a git checkout of `/etc/condor`.
 * The patterns in package.json see only a path, and other programs have a `config.d` too.
 */
export function recogniseConfigFiles(): Disposable {
  // Changing a document's language opens it again, and the user may change it back.
  const seen = new WeakSet<TextDocument>();

  async function recognise(document: TextDocument): Promise<void> {
    if (seen.has(document)) return;
    seen.add(document);
    if (
      FALLBACK_LANGUAGES.includes(document.languageId) &&
      (await isInCondorTree(document.uri)) &&
      !document.isClosed
    ) {
      await languages.setTextDocumentLanguage(document, "condor-config");
    }
  }

  workspace.textDocuments.forEach((document) => void recognise(document));
  return workspace.onDidOpenTextDocument(recognise);
}

async function isInCondorTree(file: Uri): Promise<boolean> {
  if (posix.basename(posix.dirname(file.path)) !== "config.d") return false;
  return workspace.fs.stat(Uri.joinPath(file, "../../condor_config")).then(
    () => true,
    () => false,
  );
}
