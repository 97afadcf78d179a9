import type { Command } from "commander";

export function addJobCommands(program: Command): void {
  void program;
}
