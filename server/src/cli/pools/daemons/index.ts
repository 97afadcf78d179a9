import type { Command } from "commander";
import { addDrainCommand } from "./drain";

export function addDaemonCommands(program: Command): void {
  addDrainCommand(program);
}
