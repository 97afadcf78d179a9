import type { Command } from "commander";

export function addReachCommands(program: Command): void {
  void program;
}
