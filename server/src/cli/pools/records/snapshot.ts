import type { Command } from "commander";
import { recordSnapshot } from "../../../pools/snapshot/record";
import { UsageError, UserError } from "../../../text/errors";
import { print, printJson } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";
import { countFrom } from "./count";

interface SnapshotOptions extends PoolOptions {
  readonly history: number;
  readonly force?: boolean;
}

export function addSnapshotCommand(program: Command): void {
  withPoolOptions(program.command("snapshot"))
    .description("record a pool's ads in a folder, without their secrets")
    .argument("<folder>", "a new or empty folder")
    .option("--history <count>", "how many finished jobs to keep of each schedd", countFrom(0), 1000)
    .option("--force", "replace the snapshot that is in the folder")
    .action((folder: string, options: SnapshotOptions) => interruptible((signal) => snapshot(folder, options, signal)));
}

async function snapshot(folder: string, options: SnapshotOptions, signal: AbortSignal): Promise<void> {
  if (folder === "") throw new UsageError("The folder's name is empty. Name a new folder.");
  const { name, source } = choosePool(options);
  const { history, force: replace = false } = options;
  const recorded = await recordSnapshot(source, folder, { history, replace }, signal);
  const counts = Object.entries(recorded.counts).map(([part, count]) => `${part} ${count}`);
  if (options.format === "json") printJson({ folder, ...recorded });
  else print(`Recorded ${name} in ${folder}: ${counts.join(", ")}.`);
  if (recorded.failures.length > 0) {
    const lines = recorded.failures.map(
      ({ part, schedd = name, message }) => `The snapshot lacks the ${part} of ${schedd}, and says so. ${message}`,
    );
    throw new UserError(lines.join("\n"));
  }
}
