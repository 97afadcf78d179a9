import { once } from "node:events";
import {
  CancellationToken,
  type Connection,
  createMessageConnection,
  ErrorCodes,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
  type RequestType,
  ResponseError,
} from "vscode-languageserver/node";
import { forkSelf } from "../tools/own-process";
import { LoadedPoolChanged, Refresh, RowsChanged, SetVisibleViews, VIEW_IDS, type ViewId } from "./protocol";

interface Running {
  readonly connection: MessageConnection;
  readonly stop: () => Promise<unknown>;
}

/**
 * Passes the requests about pools to a process of their own, which starts with the first of them.
 * Reading a large pool takes seconds and much memory, and a keystroke must wait for neither.
 */
export class PoolProcess {
  private running: Running | undefined;
  /** Why the last process ended. It is not started again unasked, since it might only run out of memory again. */
  private ending: string | undefined;
  private loaded: string | undefined;
  private readonly listeners: (() => void)[] = [];
  private visible: { views: readonly ViewId[] } = { views: [] };

  constructor(
    private readonly client: Connection,
    private readonly trustedFolders: readonly string[],
  ) {
    client.onRequest((method, params, token) => this.forward(method, params, token));
    client.onNotification(SetVisibleViews, (visible) => {
      this.visible = visible;
      if (this.running) this.running.connection.sendNotification(SetVisibleViews, visible).catch(gone);
      else if (visible.views.length > 0 && this.ending === undefined) this.running = this.start();
    });
  }

  /** The pool whose whole ads the process holds. With none, a feature of open files has nothing to ask it. */
  get loadedPool(): string | undefined {
    return this.loaded;
  }

  onLoadedPoolChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Starts the process if need be. */
  async request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
    token = CancellationToken.None,
  ): Promise<Result> {
    return (await this.forward(type.method, params, token)) as Result;
  }

  async stop(): Promise<void> {
    await this.running?.stop();
  }

  private async forward(method: string, params: unknown, token: CancellationToken): Promise<unknown> {
    if (!method.startsWith("poolkeeper/"))
      throw new ResponseError(ErrorCodes.MethodNotFound, `Unhandled method ${method}`);
    if (method === Refresh.method) this.ending = undefined;
    this.refuseIfEnded();
    try {
      return await (this.running ??= this.start()).connection.sendRequest(method, params, token);
    } catch (error) {
      // Of a request that was under way, the connection says only that it was disposed.
      this.refuseIfEnded();
      throw error;
    }
  }

  private refuseIfEnded(): void {
    if (this.ending !== undefined) throw new ResponseError(ErrorCodes.InternalError, this.ending);
  }

  private setLoaded(pool: string | undefined): void {
    this.loaded = pool;
    for (const listener of this.listeners) listener();
  }

  private start(): Running {
    const { client } = this;
    const child = forkSelf(["pool-service", ...this.trustedFolders]);
    const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
    connection.onRequest((method, params, token) => client.sendRequest(method, params, token));
    connection.onNotification((method, params) => void client.sendNotification(method, params).catch(gone));
    connection.onNotification(LoadedPoolChanged, ({ pool }) => this.setLoaded(pool ?? undefined));
    connection.listen();
    connection.sendNotification(SetVisibleViews, this.visible).catch(gone);

    const ended = once(child, "exit")
      .then(() => child.signalCode ?? `status ${child.exitCode}`, String)
      .then((cause) => {
        this.running = undefined;
        this.ending = `The process that reads the pools has ended (${cause}). Refresh to start it again.`;
        connection.dispose();
        this.setLoaded(undefined);
        client.sendNotification(RowsChanged, { views: VIEW_IDS }).catch(gone);
      });
    return {
      connection,
      stop() {
        if (child.connected) child.disconnect();
        return ended;
      },
    };
  }
}

function gone(): void {
  // Sending fails only once the other side has ended, and that is dealt with where it is noticed.
}
