/** The top-level help, arranged by what a user has come to do. */
import { type Command, Help } from "commander";

export const CHANGE_JOBS = "Change jobs:";
export const CHANGE_MACHINES = "Change machines and users:";

/** An action's command names its own heading, and comes after these. */
const GROUPS = {
  "Check files, with no pool:": "check config eval match",
  "Reach a pool:": "add-pool doctor snapshot",
  "Look at a pool:": "pools dashboard daemons slots jobs history users attributes output log",
  "Ask why, and what if:": "why why-slow what-if drift",
  [CHANGE_JOBS]: "submit now",
  [CHANGE_MACHINES]: "drain plan-drain",
  "Work across pools:": "links verify rank fetch",
  "Set up and maintain:": "recipe slurm vm placeholders controller run serve-config",
  "Use another editor:": "lsp",
};

const ORDER = Object.entries(GROUPS).flatMap(([heading, names]) => [...names.split(" "), heading]);

const FIRST_STEPS = `
To begin:
  poolkeeper check /etc/condor   find mistakes in a configuration
  poolkeeper doctor              see which pools you can reach
  poolkeeper COMMAND --help      see a command's arguments and options

A command that changes a pool shows its plan, and asks first.`;

/** For after the commands are added, which would otherwise inherit this. */
export function arrangeOverview(program: Command): void {
  for (const [heading, names] of Object.entries(GROUPS)) {
    for (const command of program.commands) if (names.split(" ").includes(command.name())) command.helpGroup(heading);
  }
  const plain = new Help();
  const place = (command: Command) =>
    ORDER.findIndex((entry) => entry === command.name() || entry === command.helpGroup());
  program.addHelpText("after", FIRST_STEPS).configureHelp({
    // With its arguments, the longest would leave no room for the descriptions.
    subcommandTerm: (command) => command.name(),
    visibleCommands: (parent) =>
      plain
        .visibleCommands(parent)
        .filter((command) => command.name() !== "help")
        .sort((a, b) => place(a) - place(b)),
    groupItems: (_asAdded, visible, groupOf) => plain.groupItems(visible, visible, groupOf),
  });
}
