import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

export type DrainSpeed = "graceful" | "quick" | "fast";

export interface DrainOptions {
  readonly speed?: DrainSpeed;
  readonly reason?: string;
  /** Take jobs again once the last one has gone. */
  readonly resume?: boolean;
}

/** Drains the whole startd that has `slot`. A slot's name picks one startd, where a host's may fit several. */
export function startDraining(
  collector: string | undefined,
  slot: string,
  { speed = "graceful", reason, resume }: DrainOptions = {},
): ToolCall<void> {
  const options = [`-${speed}`, ...(resume ? ["-resume-on-completion"] : []), ...(reason ? ["-reason", reason] : [])];
  return condorDrain(collector, options, slot);
}

/** With the id of a drain, a later one that someone else started is left alone. */
export function cancelDraining(collector: string | undefined, slot: string, requestId?: string): ToolCall<void> {
  return condorDrain(collector, ["-cancel", ...(requestId === undefined ? [] : ["-request-id", requestId])], slot);
}

function condorDrain(collector: string | undefined, options: readonly string[], slot: string): ToolCall<void> {
  return {
    program: "condor_drain",
    args: [...poolArguments(collector), ...options, nameArgument(slot)],
    effect: "changes",
    peer: `the startd of ${slot}`,
    // It prints only that it sent the request. What came of that must be read back.
    parse: () => undefined,
  };
}
