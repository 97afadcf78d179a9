import type { Command } from "commander";
import { startPoolService } from "../lsp/pools";

/** The language server starts this for itself. */
export function addPoolServiceCommand(program: Command): void {
  program.command("pool-service", { hidden: true }).argument("[trusted-folders...]").action(startPoolService);
}
