import type { Command } from "commander";
import { adsToJson } from "../../classad/json";
import { naturalOrder } from "../../pools/model/group";
import { type Slot, SLOT_ATTRIBUTES, toSlot } from "../../pools/model/slot";
import { print, table } from "../output";
import { choosePool } from "./choose-pool";
import { printSlotGroups } from "./groups";
import { interruptible } from "./interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "./selection";

const HEADER = ["NAME", "STATE", "ACTIVITY", "CPUS", "MEMORY", "USER", "JOB", "DRAINING"];

interface SlotOptions extends QueryOptions {
  readonly groupBy?: string;
}

export function addSlotsCommand(program: Command): void {
  withQueryOptions(program.command("slots"))
    .description("list a pool's slots")
    .option("--group-by <attribute>", "print totals for each value of this attribute")
    .action((options: SlotOptions) => interruptible((signal) => listSlots(options, signal)));
}

async function listSlots(options: SlotOptions, signal: AbortSignal): Promise<void> {
  if (options.groupBy !== undefined)
    return printSlotGroups(choosePool(options).source, options.groupBy, options, signal);
  const selection = selectionFor(options, SLOT_ATTRIBUTES);
  const ads = await choosePool(options).source.slots(selection, signal);
  print(options.format === "json" ? adsToJson(ads) : table(HEADER, ads.map(toSlot).sort(byMachine).map(toCells)));
}

function byMachine(a: Slot, b: Slot): number {
  const prefix = ({ name }: Slot) => name.split("@", 1).join("");
  return naturalOrder(a.startd, b.startd) || naturalOrder(prefix(a), prefix(b));
}

function toCells({ name, state, activity, cpus, memoryMiB, user = "", jobId = "", draining }: Slot): string[] {
  return [name, state, activity, String(cpus), String(memoryMiB), user, jobId, draining ? "yes" : ""];
}
