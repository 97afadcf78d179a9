import type { Command } from "commander";
import { DAEMON_TYPES } from "../../../pools/actions/daemons/target";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";
import { type DaemonOption, daemonOption, toTarget } from "./targets";

const COMMANDS = [
  ["off", "turn daemons off, once their jobs have ended"],
  ["on", "turn daemons on"],
  ["restart", "restart daemons, once their jobs have ended"],
  ["reconfig", "have daemons read their configuration again"],
] as const;

export function addControlCommands(program: Command): void {
  for (const [action, description] of COMMANDS) {
    withChangeOptions(program.command(action))
      .description(description)
      .argument("<daemon...>", "TYPE/NAME, or a master's name for all the daemons under it")
      .addOption(daemonOption(DAEMON_TYPES))
      .action((names: string[], options: ChangeOptions & DaemonOption) => {
        const targets = names.map((name) => toTarget(name, options));
        return interruptible((signal) => change({ action, options: {} }, targets, options, signal));
      });
  }
}
