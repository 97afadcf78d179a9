import { UserError } from "../text/errors";

export type FailureKind =
  | "missing-tool"
  | "no-login"
  | "unconfigured"
  | "unreachable"
  | "unknown-name"
  | "unauthenticated"
  | "denied"
  | "read-only"
  | "timed-out"
  | "cancelled"
  | "cut-off"
  | "bad-output"
  | "failed";

/** The first line of the message gives the cause and the cure. Further lines are the tool's own words. */
export class ToolError extends UserError {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }

  /** The tool was stopped half-way, so its request may or may not have arrived. */
  get interrupted(): boolean {
    return this.kind === "timed-out" || this.kind === "cancelled" || this.kind === "cut-off";
  }
}

const MAX_QUOTED_LINES = 4;

/** The start of what a program said, on one line. */
export function firstWords(text: string): string {
  return linesOf(text).slice(0, MAX_QUOTED_LINES).join(" ");
}

/** The same of its end. */
export function lastWords(text: string): string {
  return linesOf(text).slice(-MAX_QUOTED_LINES).join(" ");
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
}
