import type { Command } from "commander";
import { addAttributesCommand } from "./attributes";
import { addDriftCommand } from "./drift";

export function addDriftCommands(program: Command): void {
  addDriftCommand(program);
  addAttributesCommand(program);
}
