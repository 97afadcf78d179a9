import type { ToolCall } from "../../tools/call";
import type { Machine } from "../model/machine";
import type { Access } from "../pool";

/** What looking at the target showed, after the command. Rejects if it could not be seen. */
export interface Evidence {
  readonly verdict: "changed" | "unchanged" | "unsure";
  /** A whole sentence that names the target. */
  readonly observation: string;
}

/** One command, for one target. */
export interface Step {
  readonly target: string;
  readonly consequences: readonly string[];
  readonly call: ToolCall<void>;
  readonly readBack: (signal?: AbortSignal) => Promise<Evidence>;
}

/** A kind of change. Confirming, running, judging and logging are the same for all, and are not its business. */
export interface Action {
  /** Starts the question and the complaints: "Drain", "Cancel the drain of". */
  readonly verb: string;
  readonly appliesTo: (machine: Machine) => boolean;
  /** Looks at what `name` stands for, and changes nothing. Throws a UserError if the action cannot be done to it. */
  readonly prepare: (access: Access, name: string, signal?: AbortSignal) => Promise<Step>;
}
