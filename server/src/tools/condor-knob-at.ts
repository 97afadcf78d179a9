import { asBuffer } from "../text/bytes";
import { nameArgument } from "./arguments";
import type { ToolCall } from "./call";

/** One knob of the daemon at an address. `PID` is its process id. Every kind of daemon answers this, and no collector is needed. */
export function knobAt(address: string, knob: "PID" | "DAEMON_LIST"): ToolCall<string> {
  return {
    program: "condor_config_val",
    args: ["-address", nameArgument(address), knob],
    effect: "reads",
    peer: `the daemon at ${address}`,
    parse: (output) => asBuffer(output).toString().trim(),
  };
}
