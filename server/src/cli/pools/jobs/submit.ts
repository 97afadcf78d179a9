import type { Command } from "commander";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";

interface SubmitOptions extends ChangeOptions {
  readonly schedd?: string;
  readonly folder?: string;
}

export function addSubmitCommand(program: Command): void {
  withChangeOptions(program.command("submit"))
    .description("check submit files, and queue their jobs")
    .argument("<file...>", "a submit file on this machine")
    .option("--schedd <name>", "where to, if the pool has more than one schedd")
    .option("--folder <path>", "where relative paths start (default: the file's folder, or over ssh your home there)")
    .action((files: string[], options: SubmitOptions) => {
      const { schedd, folder } = options;
      return interruptible((signal) =>
        change({ action: "submit", options: { schedd, folder } }, files, options, signal),
      );
    });
}
