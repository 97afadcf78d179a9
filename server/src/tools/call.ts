import type { Deadline } from "./deadline";

/** A program and its arguments. It never passes through a shell on this machine. */
export interface CommandLine {
  readonly program: string;
  readonly args: readonly string[];
  /** Its standard input. Without it, the program has none. */
  readonly input?: Uint8Array;
  /** Its working folder, on the machine where it runs. */
  readonly folder?: string;
  /** Changes to its environment. Undefined takes a variable out. */
  readonly variables?: Readonly<Record<string, string | undefined>>;
}

/** One use of a tool, as a value: it can be shown, logged, and run by any runner. */
export interface ToolCall<Result> extends CommandLine {
  readonly effect: "reads" | "changes";
  /** Whom the tool asks, for messages: "the schedd ap.example.org". */
  readonly peer: string;
  /** For a script that is hard to read, what it does: "write /home/pilot/start". */
  readonly gist?: string;
  /** One of the arguments, which no log may hold. */
  readonly unlogged?: string;
  /** How many times the pool's deadline it may take, for work that is slow on a healthy pool. */
  readonly patience?: number;
  /** Given the standard output of a run that exited 0. Throws if it makes no sense. */
  readonly parse: (output: Uint8Array) => Result;
  /** For a tool whose failure can be an answer. Undefined if this one is not. */
  readonly parseFailure?: (exit: Exit) => Result | undefined;
}

export interface Exit {
  /** The exit status, or the name of the signal that ended the program. */
  readonly status: number | string;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/** Gets commands run somewhere. */
export interface Transport {
  /** Once `signal` aborts, as it does at the deadline, it ends the program and rejects. */
  run(command: CommandLine, signal: AbortSignal, deadline: Deadline): Promise<Exit>;
  /** Those of the programs that cannot be run, each with the cause and the cure. */
  missing(programs: readonly string[], signal?: AbortSignal): Promise<ReadonlyMap<string, string>>;
}
