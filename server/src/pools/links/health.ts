import type { Link } from "./link";

type LinkCause =
  | "pool-unreachable"
  | "no-schedd"
  | "cannot-see"
  | "not-flocking"
  | "flock-token"
  | "same-trust-domain"
  | "no-negotiator"
  | "no-slots"
  | "nat-without-ccb"
  | "condor-c-token"
  | "missing-right"
  | "no-router"
  | "no-route"
  | "held-jobs"
  | "not-forwarding"
  | "forward-token"
  | "empty-queues"
  | "missing-ads"
  | "probe";

export interface LinkCheck {
  /** With a warning the link carries something, but not all that it should. */
  readonly result: "ok" | "warning" | "failed" | "unknown";
  readonly cause?: LinkCause;
  readonly message: string;
  readonly cure?: string;
  /** A program's own words. */
  readonly detail?: string;
}

export type LinkHealth = "working" | "warning" | "broken" | "unknown";

export interface LinkReport {
  readonly link: Link;
  readonly health: LinkHealth;
  /** The message of the check that decided the health. */
  readonly summary: string;
  readonly checks: readonly LinkCheck[];
}

/** The worst first. What could not be seen outweighs a warning, which would say that the link is up. */
const HEALTHS = [
  ["failed", "broken"],
  ["unknown", "unknown"],
  ["warning", "warning"],
  ["ok", "working"],
] as const;

export function judgeLink(link: Link, checks: readonly LinkCheck[]): LinkReport {
  for (const [result, health] of HEALTHS) {
    const alike = checks.filter((check) => check.result === result);
    // Checks follow the way of a job, so the first obstacle and the last success say most.
    const decisive = alike.at(result === "ok" ? -1 : 0);
    if (decisive) return { link, health, summary: decisive.message, checks };
  }
  return { link, health: "unknown", summary: "Nothing could be checked.", checks };
}
