import { UserError } from "../../text/errors";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Ctrl-C aborts the signal, so that the tools are ended and what was begun is reported. A second one kills. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort(new UserError("Cancelled."));
  for (const name of SIGNALS) process.once(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}
