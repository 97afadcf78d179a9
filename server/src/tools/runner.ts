import type { CommandLine, Exit, ToolCall, Transport } from "./call";
import { classify } from "./classify";
import { Deadline, DEFAULT_DEADLINE_SECONDS } from "./deadline";
import { ToolError } from "./tool-error";

interface RunnerOptions {
  readonly readOnly: boolean;
  readonly deadlineSeconds?: number;
}

/** The one way to a pool's tools. What must hold for every call, on any transport, is enforced here. */
export class Runner {
  constructor(
    private readonly transport: Transport,
    private readonly options: RunnerOptions,
  ) {}

  async run<Result>(call: ToolCall<Result>, signal?: AbortSignal): Promise<Result> {
    if (this.options.readOnly && call.effect !== "reads") {
      throw new ToolError("read-only", `The pool is read-only, so ${call.program} was not run.`);
    }
    checkWords(call);
    const exit = await this.execute(call, signal);
    if (exit.status === 0) return call.parse(exit.stdout);
    const answer = call.parseFailure?.(exit);
    if (answer === undefined) throw classify(call, exit);
    return answer;
  }

  /** Those of the programs that cannot be run, each with the cause and the cure. */
  missing(programs: readonly string[], signal?: AbortSignal): Promise<ReadonlyMap<string, string>> {
    return this.transport.missing(programs, signal);
  }

  /** The tools' own time-outs are no substitute: against a stopped daemon some of them wait for ever. */
  private async execute(call: ToolCall<unknown>, signal?: AbortSignal): Promise<Exit> {
    const seconds = (this.options.deadlineSeconds ?? DEFAULT_DEADLINE_SECONDS) * (call.patience ?? 1);
    const stop = new AbortController();
    const cancel = () => stop.abort(new ToolError("cancelled", `${call.program} was cancelled.`));
    const deadline = new Deadline(seconds, () => {
      const cure = "Check that it is not stopped or overloaded, and that no firewall drops the traffic.";
      stop.abort(new ToolError("timed-out", `No answer from ${call.peer} within ${seconds} s. ${cure}`));
    });
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    try {
      stop.signal.throwIfAborted();
      return await this.transport.run(call, stop.signal, deadline);
    } catch (error) {
      stop.signal.throwIfAborted();
      throw error;
    } finally {
      deadline.end();
      signal?.removeEventListener("abort", cancel);
    }
  }
}

/** The system ends a word at a NUL, and Node would silently put U+FFFD in the place of a stray byte. */
function checkWords({ program, args, folder = "" }: CommandLine): void {
  const refuse = (flaw: RegExp, cause: string) => {
    const word = [...args, folder].find((each) => flaw.test(each));
    if (word === undefined) return;
    throw new ToolError("failed", `${program} was not run: ${JSON.stringify(word)} holds ${cause}.`);
  };
  refuse(/\0/, "a NUL character. Take it out");
  refuse(/\p{Surrogate}/u, "bytes that are not valid UTF-8. Take them out");
}
