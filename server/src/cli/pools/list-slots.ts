import type { Command } from "commander";
import { adsToJson } from "../../classad/json";
import { naturalOrder } from "../../pools/model/group";
import { type Slot, SLOT_ATTRIBUTES, toSlot } from "../../pools/model/slot";
import { print, table } from "../output";
import { choosePool } from "./choose-pool";
import { interruptible } from "./interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "./selection";

const HEADER = ["NAME", "STATE", "ACTIVITY", "CPUS", "MEMORY", "USER", "JOB", "DRAINING"];

export function addSlotsCommand(program: Command): void {
  withQueryOptions(program.command("slots"))
    .description("list a pool's slots")
    .action((options: QueryOptions) => interruptible((signal) => listSlots(options, signal)));
}

async function listSlots(options: QueryOptions, signal: AbortSignal): Promise<void> {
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
