import type { Command } from "commander";
import { addOutputCommand } from "./output";
import { addSubmitCommand } from "./submit";

export function addJobCommands(program: Command): void {
  addSubmitCommand(program);
  addOutputCommand(program);
}
