import type { Command } from "commander";
import { addDrainCommand } from "./drain";
import { addJobsCommand } from "./jobs";
import { addSlotsCommand } from "./slots";

export function addPoolCommands(program: Command): void {
  addSlotsCommand(program);
  addJobsCommand(program);
  addDrainCommand(program);
}
