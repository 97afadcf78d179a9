import type { Command } from "commander";
import { LOG_TYPES, readDaemonLog } from "../../../pools/daemon-log";
import { print, printJson } from "../../output";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";
import { liveAccess } from "./live-access";
import { type DaemonOption, daemonOption, toTarget } from "./targets";

export function addLogCommand(program: Command): void {
  withPoolOptions(program.command("log"))
    .description("print the end of a daemon's log")
    .argument("<daemon>", "TYPE/NAME. A starter is named by its slot, and the shadows by their schedd")
    .addOption(daemonOption(LOG_TYPES))
    .action((name: string, options: PoolOptions & DaemonOption) =>
      interruptible(async (signal) => {
        const target = toTarget(name, options);
        const log = await readDaemonLog(liveAccess(options, "logs"), target, signal);
        if (options.format === "json") printJson({ target, log });
        else print(log.replaceAll("\r\n", "\n").trimEnd());
      }),
    );
}
