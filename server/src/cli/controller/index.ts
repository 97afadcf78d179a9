import type { Command } from "commander";
import { addManageCommands } from "./manage";
import { addRunCommand } from "./run";

export function addControllerCommands(program: Command): void {
  addRunCommand(program);
  addManageCommands(program);
}
