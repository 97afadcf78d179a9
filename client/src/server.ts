import { join } from "node:path";
import { Disposable, EventEmitter, languages, workspace, type CancellationToken, type TextDocument } from "vscode";
import {
  LanguageClient,
  State,
  TransportKind,
  type NotificationType,
  type RequestHandler,
  type RequestParam,
  type RequestType,
} from "vscode-languageclient/node";
import { FOREIGN_LANGUAGE_ID, type InitializationOptions, LANGUAGE_IDS } from "../../server/src/lsp/protocol";

/** Of the read-only documents that the server writes. */
export const SCHEME = "poolkeeper";

const DOCUMENTS = [...Object.values(LANGUAGE_IDS), FOREIGN_LANGUAGE_ID].flatMap((language) =>
  ["file", "untitled", SCHEME].map((scheme) => ({ language, scheme })),
);

/** The language server. Its process starts with the first request or the first of its documents, not before. */
export class Server implements Disposable {
  private readonly client: LanguageClient;
  private readonly started = new EventEmitter<void>();
  private readonly subscriptions: Disposable;
  private restarted = Promise.resolve();

  /** Fires for each new process, which knows nothing of what the last one was told. */
  readonly onDidStart = this.started.event;

  constructor(extensionPath: string) {
    this.client = createClient(extensionPath);
    this.subscriptions = Disposable.from(
      this.started,
      this.client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) this.started.fire();
      }),
      workspace.onDidOpenTextDocument((document) => this.startFor(document)),
      workspace.onDidGrantWorkspaceTrust(() => {
        this.restarted = this.restart().catch((error: unknown) => this.client.error("Restarting failed.", error));
      }),
    );
    workspace.textDocuments.forEach((document) => this.startFor(document));
  }

  async request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: RequestParam<Params>,
    token?: CancellationToken,
  ): Promise<Result> {
    await this.start();
    return this.client.sendRequest(type, params, token);
  }

  /** Does nothing while no process runs: send the state again from `onDidStart`. */
  notify<Params>(type: NotificationType<Params>, params: RequestParam<Params>): void {
    if (this.client.isRunning()) this.client.sendNotification(type, params).catch(alreadyReported);
  }

  onNotification<Params>(type: NotificationType<Params>, handler: (params: Params) => void): Disposable {
    return this.client.onNotification(type, handler);
  }

  onRequest<Params, Result>(
    type: RequestType<Params, Result, void>,
    handler: RequestHandler<Params, Result, void>,
  ): Disposable {
    return this.client.onRequest(type, handler);
  }

  dispose(): void {
    this.subscriptions.dispose();
    if (this.client.isRunning()) this.client.dispose().catch(alreadyReported);
  }

  private async start(): Promise<void> {
    await this.restarted;
    await this.client.start();
  }

  private startFor(document: TextDocument): void {
    if (languages.match(DOCUMENTS, document) > 0) this.start().catch(alreadyReported);
  }

  private async restart(): Promise<void> {
    if (!this.client.needsStop()) return;
    // A client that is still starting refuses to stop.
    await this.client.start();
    await this.client.restart();
  }
}

function createClient(extensionPath: string): LanguageClient {
  return new LanguageClient(
    "poolkeeper",
    "Poolkeeper",
    {
      module: join(extensionPath, "dist", "poolkeeper.js"),
      args: ["lsp"],
      transport: TransportKind.stdio,
      // The default is the workspace, where a relative entry in PATH would find a cloned repository's programs.
      options: { cwd: extensionPath },
    },
    {
      documentSelector: DOCUMENTS,
      initializationOptions: (): InitializationOptions => ({ trusted: workspace.isTrusted, lenses: true }),
    },
  );
}

function alreadyReported(): void {
  // The language client writes its own failures to the output channel before it rejects.
}
