import { UserError } from "../../../text/errors";
import { unlessAborted } from "../../../tools/ssh/waiting";
import type { Lease } from "./lease";

/** After this, what the round saw at its start says too little. */
const LONGEST_ROUND_MINUTES = 10;

/**
 * Renews a lease that was just taken, while the work goes on. The work is cancelled before the lease can run out, and
 * so also as soon as a process wakes that was stopped for that long. Work that ignores this is left behind.
 */
export async function whileHeld<Result>(
  lease: Pick<Lease, "timing" | "renew">,
  work: (signal: AbortSignal) => Promise<Result>,
  outer: AbortSignal,
): Promise<Result> {
  const leaseMs = lease.timing.leaseSeconds * 1000;
  const stop = new AbortController();
  const { signal } = stop;
  const abortIn = (ms: number, why: string) => setTimeout(() => stop.abort(new UserError(why)), ms);
  const lapseIn = (ms: number) => abortIn(ms, "The lease was not renewed in time, so this round was given up.");

  // A lease that was just taken has at least half of its time left.
  let lapse = lapseIn(leaseMs / 2);
  let beat: NodeJS.Timeout;
  const renew = async () => {
    const asked = performance.now();
    // One that was cut off when the work ended might still arrive, and spoil the next write.
    await lease.renew(outer);
    if (signal.aborted) return;
    clearTimeout(lapse);
    lapse = lapseIn(asked + leaseMs * 0.9 - performance.now());
    renewLater();
  };
  const renewLater = () => {
    beat = setTimeout(() => void renew().catch((error: unknown) => stop.abort(error)), leaseMs / 8);
  };
  renewLater();
  const limit = abortIn(LONGEST_ROUND_MINUTES * 60_000, `The round took over ${LONGEST_ROUND_MINUTES} minutes.`);
  const cancel = () => stop.abort(outer.reason);
  outer.addEventListener("abort", cancel);
  signal.addEventListener("abort", () => [lapse, beat, limit].forEach(clearTimeout));
  try {
    outer.throwIfAborted();
    return await unlessAborted(work(signal), signal);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    outer.removeEventListener("abort", cancel);
    stop.abort();
  }
}
