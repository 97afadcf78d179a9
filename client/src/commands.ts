import { CancellationError, commands, window, type Disposable } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { literal } from "./literal";

const IF_IT_LASTS = "If this lasts, look in the Poolkeeper output channel, and run Developer: Reload Window.";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Left to VS Code, a failure would be shown with its links live, and blamed on the extension. */
export async function reportingFailure(work: () => PromiseLike<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof CancellationError)) void window.showErrorMessage(literal(withNextStep(error)));
  }
}

/** A refusal names its own cure. A fault of the server, or of the connection to it, does not. */
function withNextStep(error: unknown): string {
  const isFault = error instanceof ResponseError && error.code !== LSPErrorCodes.RequestFailed;
  return isFault ? `${error.message.replace(/\.?$/, ".")} ${IF_IT_LASTS}` : messageOf(error);
}

export function registerCommand(id: string, run: (...args: never[]) => PromiseLike<unknown>): Disposable {
  return commands.registerCommand(id, (...args: never[]) => reportingFailure(() => run(...args)));
}
