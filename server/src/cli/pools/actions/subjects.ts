/** How a command names the targets of each kind. */
import type { Command } from "commander";
import { DAEMON_TYPES } from "../../../pools/actions/daemons/target";
import type { Naming } from "../../../pools/actions/jobs/find-jobs";
import type { Subject } from "../../../pools/actions/offer";
import { UsageError } from "../../../text/errors";
import { CHANGE_JOBS, CHANGE_MACHINES } from "../../overview";
import type { ChangeOptions } from "../change";
import { type DaemonOption, daemonOption, toTarget } from "../daemons/targets";
import { selectionFor } from "../selection";

export interface SubjectFlags extends ChangeOptions, DaemonOption {
  readonly schedd?: string;
  readonly constraint?: string;
  readonly negotiator?: string;
}

interface SubjectSyntax {
  readonly heading: string;
  /** Adds the last argument, and the options that say how to take it. */
  declare(command: Command): Command;
  /** `options` go to the action, with those that the user was asked for. */
  read(names: readonly string[], flags: SubjectFlags): { targets: readonly string[]; options?: object };
}

export const SUBJECTS: Record<Subject["kind"], SubjectSyntax> = {
  job: {
    heading: CHANGE_JOBS,
    declare: (command) =>
      command
        .argument("[id...]", "CLUSTER.PROC, CLUSTER or SCHEDD#CLUSTER.PROC")
        .option("--schedd <name>", "whose jobs, if the pool has more than one schedd")
        .option("--constraint <expr>", "in place of ids: the jobs for which this ClassAd expression is true"),
    read(ids, flags) {
      const { constraint } = selectionFor(flags, []);
      if (ids.length > 0 && constraint !== undefined) throw new UsageError("Give job ids or --constraint, not both.");
      if (ids.length === 0 && constraint === undefined)
        throw new UsageError("Name the jobs: give ids, or --constraint.");
      const options: Naming = { schedd: flags.schedd, byConstraint: constraint !== undefined };
      return { targets: constraint === undefined ? ids : [constraint], options };
    },
  },
  machine: {
    heading: CHANGE_MACHINES,
    declare: (command) => command.argument("<machine...>", "a machine's full name, or the name of one of its slots"),
    read: (targets) => ({ targets }),
  },
  daemon: {
    heading: CHANGE_MACHINES,
    declare: (command) =>
      command
        .argument("<daemon...>", "TYPE/NAME, or a master's name for all the daemons under it")
        .addOption(daemonOption(DAEMON_TYPES)),
    read: (names, flags) => ({ targets: names.map((name) => toTarget(name, flags)) }),
  },
  user: {
    heading: CHANGE_MACHINES,
    declare: (command) =>
      command
        .argument("<user...>", "a name as `poolkeeper users` lists it")
        .option("--negotiator <name>", "the negotiator, if the pool has more than one"),
    read: (targets, { negotiator }) => ({ targets, options: { negotiator } }),
  },
};
