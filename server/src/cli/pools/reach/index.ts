import type { Command } from "commander";
import { addAddPoolCommand } from "./add-pool";
import { addDoctorCommand } from "./doctor";

export function addReachCommands(program: Command): void {
  addAddPoolCommand(program);
  addDoctorCommand(program);
}
