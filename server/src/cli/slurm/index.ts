import type { Command } from "commander";

export function addSlurmCommands(program: Command): void {
  program.command("slurm");
}
