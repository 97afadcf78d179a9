import { asBuffer } from "../text/bytes";
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

/** The process id of the daemon at an address. Every kind of daemon answers this, and no collector is needed. */
export function processIdAt(collector: string | undefined, address: string): ToolCall<string> {
  return {
    program: "condor_config_val",
    args: [...poolArguments(collector), "-address", nameArgument(address), "PID"],
    effect: "reads",
    peer: `the daemon at ${address}`,
    parse: (output) => asBuffer(output).toString().trim(),
  };
}
