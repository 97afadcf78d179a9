import { Disposable, EventEmitter, type TextDocument, Uri, workspace } from "vscode";
import { DocumentChanged, POOL_DOCUMENTS, ReadDocument, ReadPoolDocument } from "../../server/src/lsp/protocol";
import { cancellably } from "./progress";
import { SCHEME, type Server } from "./server";

const REPORTS = "/report/";

/** The read-only documents that the server writes, from the open files or from a pool. */
export class Documents implements Disposable {
  private readonly changed = new EventEmitter<Uri>();
  /** What is to be shown, until the editor asks for it. */
  private readonly fetched = new Map<string, string>();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.changed,
      server.onNotification(DocumentChanged, ({ uri }) => this.changed.fire(Uri.parse(uri))),
      workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.provide(uri),
      }),
    );
  }

  /**
   * A pool's document as it is now. It is read here, since the editor would show an old copy if it had one, and would
   * bury the cause of a failure in its own words.
   */
  async fetch(uri: Uri): Promise<TextDocument> {
    const key = uri.toString();
    const text = await cancellably("Asking the pool", (token) =>
      this.server.request(ReadPoolDocument, { uri: key }, token),
    );
    return this.open(uri, text);
  }

  /** A read-only document with this text. Its name is for its tab, and its ending gives the language. */
  async hold(name: string, text: string): Promise<TextDocument> {
    const uri = Uri.from({ scheme: SCHEME, path: `${REPORTS}${name.replace(/[/\\\p{Cc}]/gu, "_")}` });
    return this.open(uri, text);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async open(uri: Uri, text: string): Promise<TextDocument> {
    const key = uri.toString();
    this.fetched.set(key, text);
    if (workspace.textDocuments.some((document) => document.uri.toString() === key)) this.changed.fire(uri);
    return workspace.openTextDocument(uri);
  }

  private provide(uri: Uri): string | Promise<string> {
    const key = uri.toString();
    const text = this.fetched.get(key);
    this.fetched.delete(key);
    if (uri.path.startsWith(REPORTS)) return text ?? "This report is no longer kept. Ask for it again.\n";
    if (text !== undefined) return text;
    if (!uri.path.startsWith(POOL_DOCUMENTS)) return this.server.request(ReadDocument, { uri: key });
    // Any file of the workspace can hold a link to such an address.
    if (!workspace.isTrusted) return "In an untrusted workspace a link does not ask a pool. Open this from its row.\n";
    return this.server.request(ReadPoolDocument, { uri: key });
  }
}
