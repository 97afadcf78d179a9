/** Stops waiting when the signal aborts. The work itself goes on. */
export async function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  let onAbort = (): void => undefined;
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal.reason as Error);
  });
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) onAbort();
  try {
    return await Promise.race([aborted, work]);
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}

/** Work that many wait for. It is started once, and given up when the last of them leaves. Only success is kept. */
export class Shared<Result> {
  private attempt: { readonly result: Promise<Result>; readonly stop: AbortController; waiting: number } | undefined;

  async get(start: (signal: AbortSignal) => Promise<Result>, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    const stop = new AbortController();
    const attempt = (this.attempt ??= { result: start(stop.signal), stop, waiting: 0 });
    attempt.waiting++;
    try {
      return await unlessAborted(attempt.result, signal);
    } catch (error) {
      // Those who got the result stay counted, so that it is not given up after the event.
      if (--attempt.waiting === 0) {
        attempt.stop.abort();
        if (this.attempt === attempt) this.forget();
      }
      throw error;
    }
  }

  forget(): void {
    this.attempt = undefined;
  }
}
