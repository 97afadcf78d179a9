import {
  commands,
  Disposable,
  EventEmitter,
  languages,
  type TextDocumentShowOptions,
  Uri,
  window,
  workspace,
} from "vscode";
import { LANGUAGE_IDS, type RecipeChange, type RecipeOutput } from "../../../server/src/lsp/protocol";

/** Not the server's scheme: it would check these as files of this machine, and they have been checked. */
const SCHEME = "poolkeeper-recipe";
/** A tab shows only what follows the last real slash. */
const DIVISION_SLASH = "\u2215";

/** Files that are not written yet, read-only. Each is named by its machine and its path there. */
export class Previews implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly subscriptions = Disposable.from(
    this.changed,
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: (uri) => this.texts.get(uri.toString()) ?? "This preview is no longer kept.\n",
    }),
  );

  async show({ name, text, file }: RecipeOutput, options: TextDocumentShowOptions): Promise<void> {
    await window.showTextDocument(await this.hold(name, "", text, file), options);
  }

  async showChange(name: string, change: RecipeChange & Pick<RecipeOutput, "file">): Promise<void> {
    const before = await this.hold(name, "before", change.existing ?? "", change.file);
    const after = await this.hold(name, "after", change.text, change.file);
    await commands.executeCommand("vscode.diff", before, after, `${name}: now ↔ new`, { preview: false });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async hold(name: string, side: string, text: string, file: RecipeOutput["file"]): Promise<Uri> {
    const title = file ? `${file.machine}: ${file.path}` : name;
    const uri = Uri.from({ scheme: SCHEME, path: `/${title.replace(/[/\\]/g, DIVISION_SLASH)}`, query: side });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    const document = await workspace.openTextDocument(uri);
    if (file?.language) await languages.setTextDocumentLanguage(document, LANGUAGE_IDS[file.language]);
    return uri;
  }
}
