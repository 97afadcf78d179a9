import type { Command } from "commander";

export function addPlannerCommands(program: Command): void {
  void program;
}
