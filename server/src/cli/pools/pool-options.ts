import type { Command } from "commander";
import { formatOption } from "../output";

export interface PoolOptions {
  readonly pool?: string;
  readonly settings?: string;
  readonly format: "text" | "json";
}

export function withPoolOptions(command: Command): Command {
  return command
    .option("--pool <name>", "the pool, if the settings list more than one")
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"));
}
