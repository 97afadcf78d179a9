import type { Command } from "commander";
import { type Order, planLaunch, planRetire } from "../../provision/slurm/by-hand";
import { UsageError } from "../../text/errors";
import { type EntryOptions, withEntryOptions } from "../choose-entry";
import { mebibytes, wholeNumber } from "../numbers";
import { carryOutPlan, type ChangeOptions, withConsentOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { chooseGuest, GUESTS } from "./choose-guest";
import { showPlan } from "./plan";
import { showStatus } from "./status";

const MEBIBYTES_A_CORE = 1024;

interface LaunchOptions extends EntryOptions, ChangeOptions {
  readonly cores?: number;
  readonly memory?: number;
  readonly gpus?: number;
  readonly count?: number;
}

export function addSlurmCommands(program: Command): void {
  const slurm = program.command("slurm").description("see and run the slurmd pilots that give Slurm its nodes");
  const query = (name: string, description: string) =>
    withEntryOptions(GUESTS, slurm.command(name)).description(description);
  const change = (name: string, description: string) => withConsentOptions(query(name, description));

  query("status", "list waiting jobs, pilots and nodes, and the controller's last decision").action(
    (options: EntryOptions) => interruptible((signal) => showStatus(options, signal)),
  );
  query("plan", "say what the controller would do now, and why").action((options: EntryOptions) =>
    interruptible((signal) => showPlan(options, signal)),
  );
  change("launch", "launch the pilots that the waiting jobs need, or those of a given size")
    .option("--cores <count>", "of each pilot", wholeNumber)
    .option("--memory <size>", "of each pilot, such as 16G (default: 1G a core)", mebibytes)
    .option("--gpus <count>", "of each pilot", wholeNumber)
    .option("--count <count>", "how many of that size (default: 1)", wholeNumber)
    .action((options: LaunchOptions) =>
      interruptible(async (signal) => {
        const order = orderOf(options);
        await carryOutPlan(await planLaunch(chooseGuest(options), order, signal), options, signal);
      }),
    );
  change("retire", "let pilots finish their Slurm jobs and leave")
    .argument("<pilot...>", "a pilot's id, such as 12.0, or its node's name")
    .action((names: string[], options: EntryOptions & ChangeOptions) =>
      interruptible(async (signal) =>
        carryOutPlan(await planRetire(chooseGuest(options), names, signal), options, signal),
      ),
    );
}

function orderOf({ cores, memory, gpus, count }: LaunchOptions): Order | undefined {
  if (cores !== undefined)
    return { cores, memoryMiB: memory ?? cores * MEBIBYTES_A_CORE, gpus: gpus ?? 0, count: count ?? 1 };
  if ((memory ?? gpus ?? count) === undefined) return undefined;
  throw new UsageError("Give --cores too, or no size at all to launch what the waiting jobs need.");
}
