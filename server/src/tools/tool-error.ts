import { UserError } from "../text/errors";

export type FailureKind =
  | "missing-tool"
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
