import { CancellationError, type CancellationToken, CancellationTokenSource, ProgressLocation, window } from "vscode";
import { literal } from "./literal";

/** Most answers come sooner, and a notification would only flash. */
const NOTIFY_AFTER_MS = 1000;

/**
 * For work that changes nothing. It shows in the status bar, and if it lasts, in a notification with a Cancel button.
 * That button ends the whole command at once, by a CancellationError, which is not reported.
 */
export async function cancellably<Result>(
  title: string,
  work: (token: CancellationToken) => Promise<Result>,
): Promise<Result> {
  const source = new CancellationTokenSource();
  const outcome = new Promise<Result>((resolve, reject) => {
    source.token.onCancellationRequested(() => reject(new CancellationError()));
    work(source.token).then(resolve, reject);
  });
  const show = (location: ProgressLocation, cancellable: boolean) =>
    void window.withProgress({ location, title: literal(title), cancellable }, (_progress, token) => {
      token.onCancellationRequested(() => source.cancel());
      return Promise.allSettled([outcome]);
    });

  show(ProgressLocation.Window, false);
  const timer = setTimeout(() => show(ProgressLocation.Notification, true), NOTIFY_AFTER_MS);
  try {
    return await outcome;
  } finally {
    clearTimeout(timer);
    source.dispose();
  }
}
