import { setImmediate } from "node:timers/promises";

const STRETCH_MS = 20;

/** For a long computation: every so often it lets waiting messages in, one of which may be its cancellation. */
export function pauser(signal?: AbortSignal): () => Promise<void> | undefined {
  let due = 0;
  async function pause(): Promise<void> {
    await setImmediate();
    signal?.throwIfAborted();
    due = performance.now() + STRETCH_MS;
  }
  return () => (performance.now() < due ? undefined : pause());
}
