import type { Command } from "commander";
import { withChangeOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import type { NowOptions } from "./options";

export function addNowCommand(program: Command): void {
  withChangeOptions(program.command("now"))
    .description("start a job at once, in the slot of a placeholder")
    .argument("[job-or-file]", "an idle job's id, a submit file, or - for standard input", "-")
    .option("--schedd <name>", "the job's schedd, if the pool has more than one")
    .option("--folder <path>", "where relative paths start (default: the file's folder, or the current one)")
    .option("--evict", "if no placeholder fits, evict the running jobs that lose the least work")
    .option("--start-placeholder", "if the job stays queued, start a placeholder for your next try")
    .option("--submitted", "standard input is what condor_submit printed: pass it on, and start that job")
    .option("--must-start", "exit 1 for a submitted job that was not started, as for a job's id")
    .action(async (target: string, options: NowOptions) => {
      const { now } = await import("./now");
      await interruptible((signal) => now(target, options, signal));
    });
}
