import type { Command } from "commander";
import { addLogCommand } from "./log";
import { addUsersCommand } from "./users";

export function addDaemonCommands(program: Command): void {
  addUsersCommand(program);
  addLogCommand(program);
}
