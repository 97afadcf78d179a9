import type { Command } from "commander";
import { addControlCommands } from "./control";
import { addDrainCommand } from "./drain";
import { addLogCommand } from "./log";
import { addUserCommands } from "./users";

export function addDaemonCommands(program: Command): void {
  addDrainCommand(program);
  addControlCommands(program);
  addUserCommands(program);
  addLogCommand(program);
}
