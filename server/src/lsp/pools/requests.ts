import {
  type CancellationToken,
  type Disposable,
  LSPErrorCodes,
  type MessageConnection,
  type RequestType,
  ResponseError,
} from "vscode-languageserver";
import { passedOn } from "../refusal";

/** Answers requests that may run tools. */
export class Requests {
  private readonly handlers: Disposable[] = [];
  private readonly underWay = new Set<AbortController>();

  constructor(private readonly connection: Pick<MessageConnection, "onRequest">) {}

  /** The work gets a signal that ends with the request or the server. A UserError's words are passed on as they are. */
  on<Params, Result>(
    type: RequestType<Params, Result, void>,
    work: (params: Params, signal: AbortSignal) => Result | Promise<Result>,
  ): void {
    const answer = async (params: Params, token: CancellationToken) => {
      const controller = new AbortController();
      const listener = token.onCancellationRequested(() => controller.abort());
      if (token.isCancellationRequested) controller.abort();
      this.underWay.add(controller);
      try {
        return await work(params, controller.signal);
      } catch (error) {
        if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
        throw passedOn(error);
      } finally {
        this.underWay.delete(controller);
        listener.dispose();
      }
    };
    this.handlers.push(this.connection.onRequest(type.method, answer));
  }

  dispose(): void {
    for (const handler of this.handlers) handler.dispose();
    for (const controller of this.underWay) controller.abort();
  }
}
