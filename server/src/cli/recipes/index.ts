import type { Command } from "commander";

export function addRecipeCommand(program: Command): void {
  program.command("recipe");
}
