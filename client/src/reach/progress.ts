import { ProgressLocation, window, type CancellationToken } from "vscode";
import { literal } from "../literal";

/** Shows progress with a Cancel button. Undefined if that was pressed. */
export async function cancellably<Result>(
  title: string,
  work: (token: CancellationToken) => Promise<Result>,
): Promise<Result | undefined> {
  const options = { location: ProgressLocation.Notification, title: literal(title), cancellable: true };
  return window.withProgress(options, async (_progress, token) => {
    try {
      const result = await work(token);
      return token.isCancellationRequested ? undefined : result;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  });
}
