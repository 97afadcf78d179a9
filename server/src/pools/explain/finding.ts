/** Scripts rely on these, so none is ever renamed. docs/why-idle.md lists them. */
export type CauseCode =
  | "running"
  | "suspended"
  | "completed"
  | "removed"
  | "blocked"
  | "preparing"
  | "held"
  | "deferred"
  | "missed-start-time"
  | "cooling-down"
  | "not-matched-universe"
  | "no-slots"
  | "broken-slots"
  | "lacking-resource"
  | "no-match"
  | "draining"
  | "slots-refuse"
  | "no-negotiator"
  | "ignored-by-negotiator"
  | "no-submitter-ad"
  | "schedd-limit"
  | "behind-nat"
  | "concurrency-limit"
  | "group-quota"
  | "user-ceiling"
  | "fragmented"
  | "user-priority"
  | "offline"
  | "busy"
  | "next-cycle"
  | "cannot-tell";

export interface Finding {
  readonly cause: CauseCode;
  /** False where the ads point to the cause and do not prove it. */
  readonly certain: boolean;
  readonly answer: string;
  readonly evidence: readonly string[];
  readonly cures: readonly string[];
}

/** Leaves out the sentences whose conditions failed. */
export function sentences(...candidates: readonly (string | false | undefined)[]): string[] {
  return candidates.filter((candidate) => typeof candidate === "string");
}

/** Quotas and shares are fractions. */
export function rounded(amount: number): number {
  return Number(amount.toFixed(2));
}
