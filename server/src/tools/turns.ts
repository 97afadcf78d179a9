import { ToolError } from "./tool-error";

interface Waiter {
  readonly start: () => void;
  readonly fail: (error: Error) => void;
}

/** A line of tasks, of which `width` run at a time. One that is cancelled leaves the line at once. */
export class Turns {
  private readonly waiting = new Set<Waiter>();
  private running = 0;

  constructor(private readonly width = 1) {}

  async run<Result>(task: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const leave = await this.enter(signal);
    try {
      return await task();
    } finally {
      leave();
    }
  }

  /** Those behind a query that times out fail with it: they would each wait as long again, for the same news. */
  take<Result>(query: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const failingOthers = (error: unknown): never => {
      if (error instanceof ToolError && error.kind === "timed-out") for (const each of this.waiting) each.fail(error);
      throw error;
    };
    return this.run(() => query().catch(failingOthers), signal);
  }

  /** Waits for a turn, and gives the way to end it. That may be called more than once. */
  async enter(signal?: AbortSignal): Promise<() => void> {
    if (signal?.aborted) throw cancelled();
    if (this.running < this.width) this.running++;
    else await this.wait(signal);
    let left = false;
    return () => {
      if (left) return;
      left = true;
      const [next] = this.waiting;
      if (next) next.start();
      else this.running--;
    };
  }

  private wait(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const cancel = () => waiter.fail(cancelled());
      const leaveLine = () => {
        this.waiting.delete(waiter);
        signal?.removeEventListener("abort", cancel);
      };
      const waiter: Waiter = {
        start() {
          leaveLine();
          resolve();
        },
        fail(error) {
          leaveLine();
          reject(error);
        },
      };
      this.waiting.add(waiter);
      signal?.addEventListener("abort", cancel);
    });
  }
}

function cancelled(): ToolError {
  return new ToolError("cancelled", "The query was cancelled.");
}
