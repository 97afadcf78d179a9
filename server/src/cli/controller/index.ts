import type { Command } from "commander";

export function addControllerCommands(program: Command): void {
  program.command("run");
}
