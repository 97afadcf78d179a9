/** A program and its arguments. It never passes through a shell on this machine. */
export interface CommandLine {
  readonly program: string;
  readonly args: readonly string[];
}

/** One use of a tool, as a value: it can be shown, logged, and run by any runner. */
export interface ToolCall<Result> extends CommandLine {
  readonly effect: "reads" | "changes";
  /** Whom the tool asks, for messages: "the schedd ap.example.org". */
  readonly peer: string;
  /** Given the standard output of a run that exited 0. Throws if it makes no sense. */
  readonly parse: (output: Uint8Array) => Result;
}

export interface Exit {
  /** The exit status, or the name of the signal that ended the program. */
  readonly status: number | string;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/** Gets a command run somewhere. Once `signal` aborts, it ends the program and rejects. */
export type Transport = (command: CommandLine, signal: AbortSignal) => Promise<Exit>;
