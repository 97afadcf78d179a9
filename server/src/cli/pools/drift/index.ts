import type { Command } from "commander";

export function addDriftCommands(program: Command): void {
  void program;
}
