import { setMaxListeners } from "node:events";
import type { Command } from "commander";
import { userActionLog } from "../../pools/actions/log";
import { formOf, thisCopy } from "../../provision/controller/lease/holder";
import { runDry, runOnce, runUntilStopped } from "../../provision/controller/loop";
import { loadDuties } from "../../provision/duties";
import { formatOption } from "../output";
import { interruptible } from "../pools/interruptible";
import { terminalLogins } from "../pools/reach/prompt";
import { chooseDuties, settingsFileOf } from "./choose-duties";
import { type LogOptions, sinkFor } from "./log-file";

const PARENT_CHECK_MS = 2000;

interface RunOptions extends LogOptions {
  readonly once?: boolean;
  readonly dryRun?: boolean;
  readonly settings?: string;
}

export function addRunCommand(program: Command): void {
  program
    .command("run")
    .description(
      "run the controller here, until stopped: it maintains the pilots, guests and placeholders of the settings",
    )
    .option("--once", "make one round, and exit")
    .option("--dry-run", "print the plans of one round, and change nothing")
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .option("--log <file>", "append the log to this file, in place of standard output")
    .addOption(formatOption("text", "json"))
    .action((options: RunOptions) => interruptible((signal) => run(options, signal)));
}

async function run(options: RunOptions, signal: AbortSignal): Promise<void> {
  const { env } = process;
  const file = settingsFileOf(options);
  const logins = terminalLogins(env);
  const self = thisCopy(env);
  // Someone who has just typed the command hears of a mistake at once. An installed copy would only be started again.
  if (formOf(self) === undefined) chooseDuties(file, logins);
  if (formOf(self) === "job") endWithParent();
  // Every duty listens to it.
  setMaxListeners(0, signal);

  const controller = {
    load: () => loadDuties(file, env, logins),
    self,
    log: userActionLog(env),
    sink: sinkFor(options),
  };
  if (!options.once && !options.dryRun) return runUntilStopped(controller, signal);
  if (!(await (options.dryRun ? runDry : runOnce)(controller, signal))) process.exitCode = 1;
}

/** A schedd that crashed starts its job again, and could never stop the copy that it left behind. */
function endWithParent(): void {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, PARENT_CHECK_MS).unref();
}
