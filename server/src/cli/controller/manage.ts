import { type Command, Option } from "commander";
import type { Plan } from "../../pools/actions/plan";
import { planInstall } from "../../provision/controller/install/install";
import { planStop, planUninstall } from "../../provision/controller/install/stop";
import { type Form, FORMS } from "../../provision/controller/lease/holder";
import type { Duty } from "../../provision/duty";
import { formatOption } from "../output";
import { carryOutPlan, type ChangeOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { terminalLogins } from "../pools/reach/prompt";
import { chooseDuty, settingsFileOf } from "./choose-duties";
import { showStatus } from "./status";

interface InstallOptions extends ChangeOptions {
  readonly as: Form;
  readonly node?: string;
}

export function addManageCommands(program: Command): void {
  const group = program.command("controller").description("start, stop and inspect the controller on the access point");
  const add = (name: string, description: string) =>
    group
      .command(name)
      .description(description)
      .argument("[duty]", "an entry of the settings, as slurm/NAME or NAME, if they have more than one")
      .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
      .addOption(formatOption("text", "json"));
  const addChange = (name: string, description: string) =>
    add(name, description)
      .option("--yes", "do not ask first")
      .option("--dry-run", "print the plan, and change nothing");

  add("status", "show whether the controller runs, where, and its last decision").action(showStatus);
  addChange("install", "copy the controller to the access point and start it there, or upgrade it")
    .alias("start")
    .addOption(new Option("--as <form>", "what keeps it running").choices(FORMS).default("job"))
    .option("--node <path>", "Node 20 or later on the access point, if it is not on the PATH there")
    .action((name: string | undefined, options: InstallOptions) =>
      change(name, options, (duty, signal) =>
        planInstall(duty, { as: options.as, node: options.node, settingsFile: settingsFileOf(options) }, signal),
      ),
    );
  addChange("stop", "stop the installed controller, and leave its jobs as they are").action(
    (name: string | undefined, options: ChangeOptions) => change(name, options, planStop),
  );
  addChange("uninstall", "stop the installed controller, and delete its program").action(
    (name: string | undefined, options: ChangeOptions) => change(name, options, planUninstall),
  );
}

function change(
  name: string | undefined,
  options: ChangeOptions,
  plan: (duty: Duty, signal: AbortSignal) => Promise<Plan>,
): Promise<void> {
  const duty = chooseDuty(settingsFileOf(options), terminalLogins(process.env), name);
  return interruptible(async (signal) => carryOutPlan(await plan(duty, signal), options, signal));
}
