import type { Command } from "commander";

export function addLensesCommands(program: Command): void {
  void program;
}
