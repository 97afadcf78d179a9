import { setMaxListeners } from "node:events";
import { UserError } from "../../text/errors";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Ctrl-C aborts the signal, so that the tools are ended and what was begun is reported. A second one kills. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  // Each query that waits listens to it, and past ten Node would print a warning of a leak.
  setMaxListeners(0, controller.signal);
  const abort = () => controller.abort(new UserError("Cancelled."));
  for (const name of SIGNALS) process.once(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}
