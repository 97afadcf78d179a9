import type { Command } from "commander";
import { addJobChangeCommands } from "./change-jobs";
import { addOutputCommand } from "./output";
import { addSubmitCommand } from "./submit";

export function addJobCommands(program: Command): void {
  addJobChangeCommands(program);
  addSubmitCommand(program);
  addOutputCommand(program);
}
