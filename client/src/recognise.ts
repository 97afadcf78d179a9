import { posix } from "node:path";
import { languages, Uri, workspace, type Disposable, type TextDocument } from "vscode";
import { LANGUAGE_IDS, Recognise } from "../../server/src/lsp/protocol";
import { isPlausible } from "./plausible";
import type { Server } from "./server";

/** What VS Code falls back on for `50-site.conf` and `50-site`. Any other language was somebody's choice. */
const FALLBACK_LANGUAGES = ["properties", "plaintext"];
const PLAUSIBLE_PATH = /\.(?:conf|config|cfg|local|submit|job|cmd|txt)$|\/(?:config\.d\/[^/]+|\d+[-_][^/]*|[^./]+)$/;
const ENOUGH_TO_TELL = 20_000;

/**
 * Claims the files that the patterns in package.json cannot, since those see only a path, and other programs have
 * `.conf` files and a `config.d` too. The server judges the content, and is not started for an implausible file.
 */
export function recogniseFiles(server: Server): Disposable {
  // Changing a document's language opens it again, and the user may change it back.
  const seen = new WeakSet<TextDocument>();

  async function languageOf(document: TextDocument): Promise<string | null> {
    const { uri } = document;
    if (uri.scheme !== "file" || !PLAUSIBLE_PATH.test(uri.path)) return null;
    if (await isInCondorTree(uri)) return LANGUAGE_IDS.config;
    const text = document.getText().slice(0, ENOUGH_TO_TELL);
    if (!isPlausible(text)) return null;
    // The language client reports a server that fails.
    return server.request(Recognise, { uri: uri.toString(), text }).catch(() => null);
  }

  async function recognise(document: TextDocument): Promise<void> {
    if (seen.has(document)) return;
    seen.add(document);
    const { languageId } = document;
    if (!FALLBACK_LANGUAGES.includes(languageId) || isAssociated(document)) return;
    const ours = await languageOf(document);
    if (ours === null || document.isClosed || document.languageId !== languageId) return;
    await languages.setTextDocumentLanguage(document, ours);
  }

  workspace.textDocuments.forEach((document) => void recognise(document));
  return workspace.onDidOpenTextDocument(recognise);
}

/** Whether the user's `files.associations` chose its language. */
function isAssociated(document: TextDocument): boolean {
  const associations = workspace.getConfiguration("files", document).get<Record<string, string>>("associations", {});
  return Object.keys(associations).some(
    (glob) => languages.match({ pattern: glob.includes("/") ? glob : `**/${glob}` }, document) > 0,
  );
}

/** In a `config.d` beside a `condor_config`, even an empty file is ours. */
async function isInCondorTree(file: Uri): Promise<boolean> {
  if (posix.basename(posix.dirname(file.path)) !== "config.d") return false;
  return workspace.fs.stat(Uri.joinPath(file, "../../condor_config")).then(
    () => true,
    () => false,
  );
}
