import type { Command } from "commander";
import { UsageError } from "../../../text/errors";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";
import { type PlacementOptions, withRouteOption } from "../placement/scope";

interface SubmitOptions extends ChangeOptions, PlacementOptions {
  readonly best?: boolean;
  readonly wait?: boolean;
}

export function addSubmitCommand(program: Command): void {
  withRouteOption(withChangeOptions(program.command("submit")))
    .description("check submit files, and queue their jobs")
    .argument("<file...>", "a submit file on this machine")
    .option("--schedd <name>", "where to, if the pool has more than one schedd")
    .option("--folder <path>", "where relative paths start (default: the file's folder, or over ssh your home there)")
    .option("--best", "send one file, with its input, to the pool that ranks first, or to the one that --pool names")
    .option("--wait", "with --best: wait for the jobs to end, and bring their output back")
    .action((files: [string, ...string[]], options: SubmitOptions) =>
      interruptible((signal) => submit(files, options, signal)),
    );
}

async function submit(files: [string, ...string[]], options: SubmitOptions, signal: AbortSignal): Promise<void> {
  const { schedd, folder, best, wait, route } = options;
  if (!best) {
    if (wait || route) throw new UsageError("--wait and --route go with --best. Add it, and --pool to name the pool.");
    return change({ action: "submit", options: { schedd, folder } }, files, options, signal);
  }
  if (files.length > 1) throw new UsageError("--best takes one file, since each changes what is best for the next.");
  const { submitBest } = await import("../placement/submit-best");
  return submitBest(files[0], options, signal);
}
