import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

/** Drains the whole startd that has `slot`. A slot's name picks one startd, where a host's may fit several. */
export function startDraining(collector: string | undefined, slot: string): ToolCall<void> {
  return condorDrain(collector, ["-graceful"], slot);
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
