import { commands, window, type Disposable } from "vscode";
import { literal } from "./literal";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Left to VS Code, a failure would be shown with its links live, and blamed on the extension. */
export async function reportingFailure(work: () => PromiseLike<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    void window.showErrorMessage(literal(messageOf(error)));
  }
}

export function registerCommand(id: string, run: (...args: never[]) => PromiseLike<unknown>): Disposable {
  return commands.registerCommand(id, (...args: never[]) => reportingFailure(() => run(...args)));
}
