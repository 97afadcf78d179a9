import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

/** Output can be large. */
const PATIENCE = 40;

/** Copies spooled jobs' output to the folders that they were submitted from. It exits 0 even if no job matches. */
export function transferData(collector: string | undefined, schedd: string, constraint: string): ToolCall<void> {
  return {
    program: "condor_transfer_data",
    args: [...poolArguments(collector), "-name", nameArgument(schedd), "-constraint", constraint],
    effect: "changes",
    peer: `the schedd ${schedd}`,
    patience: PATIENCE,
    parse: () => undefined,
  };
}
