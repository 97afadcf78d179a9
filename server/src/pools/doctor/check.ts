import { UserError } from "../../text/errors";
import { type FailureKind, ToolError } from "../../tools/tool-error";

export type Cause =
  | "no-login"
  | "missing-tool"
  | "no-configuration"
  | "wrong-name"
  | "dead-collector"
  | "dead-daemon"
  | "missing-token"
  | "missing-right"
  | "no-user-record"
  | "empty-pool"
  | "bad-snapshot"
  | "other";

export interface Check {
  readonly subject: "ssh" | "tools" | "collector" | "rights" | "snapshot";
  /** With a warning the pool can be viewed, but something cannot be done. */
  readonly result: "ok" | "warning" | "failed";
  readonly cause?: Cause;
  readonly message: string;
  readonly cure?: string;
  /** The program's own words. */
  readonly detail?: string;
}

export interface Diagnosis {
  readonly pool: string;
  /** No check failed. */
  readonly ok: boolean;
  readonly checks: readonly Check[];
}

const CAUSES: Partial<Record<FailureKind, Cause>> = {
  "no-login": "no-login",
  "missing-tool": "missing-tool",
  unconfigured: "no-configuration",
  "unknown-name": "wrong-name",
  unreachable: "dead-daemon",
  "timed-out": "dead-daemon",
  unauthenticated: "missing-token",
  denied: "missing-right",
};

/** The failed check that an error stands for. A cancellation, or a fault of our own, is thrown on. */
export function failure(subject: Check["subject"], error: unknown): Check {
  const kind = error instanceof ToolError ? error.kind : undefined;
  if (!(error instanceof UserError) || kind === "cancelled") throw error;
  const [first = "", ...rest] = error.message.split("\n");
  const [message = "", ...cure] = first.split(/(?<=\.) (?=[A-Z])/);
  return {
    subject,
    result: "failed",
    cause: (kind && CAUSES[kind]) ?? "other",
    message,
    cure: cure.join(" ") || undefined,
    detail: rest.join(" ") || undefined,
  };
}

export function tokenCure(ssh: string | undefined): string {
  return (
    `${ssh === undefined ? "Run" : `On ${ssh}, run`} condor_token_list to see your tokens. If none is for this pool, ` +
    "or it has expired, get one with condor_token_request or from the pool's administrator, and keep it in ~/.condor/tokens.d."
  );
}
