import type { Command } from "commander";
import type { ClassAd } from "../../classad/ad";
import { adsToJson } from "../../classad/json";
import { distinct, naturalOrder } from "../../pools/model/group";
import { type Slot, SLOT_ATTRIBUTES, toSlot } from "../../pools/model/slot";
import { UserError } from "../../text/errors";
import { print, table } from "../output";
import { printSlotGroups, selectionToGroup } from "./groups";
import { interruptible } from "./interruptible";
import { selectionFor, withQueryOptions } from "./selection";
import { askPools, type ListOptions, poolColumn, withAllPools } from "./several-pools";

const HEADER = ["NAME", "STATE", "ACTIVITY", "CPUS", "MEMORY", "USER", "JOB", "DRAINING"];

interface SlotOptions extends ListOptions {
  readonly groupBy?: string;
}

export function addSlotsCommand(program: Command): void {
  withAllPools(withQueryOptions(program.command("slots")))
    .description("list a pool's slots")
    .option("--group-by <attribute>", "print totals for each value of this attribute")
    .action((options: SlotOptions) => interruptible((signal) => listSlots(options, signal)));
}

async function listSlots(options: SlotOptions, signal: AbortSignal): Promise<void> {
  const { groupBy, format } = options;
  const selection = groupBy === undefined ? selectionFor(options, SLOT_ATTRIBUTES) : selectionToGroup(groupBy, options);
  const { answers, failures } = await askPools(
    options,
    async (source, mark) => (await source.slots(selection, signal)).map(mark),
    signal,
  );
  if (answers.length > 0) {
    const ads = onceEach(answers);
    if (groupBy !== undefined) printSlotGroups(ads, groupBy, options);
    else print(format === "json" ? adsToJson(ads) : toTable(ads));
  }
  if (failures.length > 0) throw new UserError(failures.join("\n"));
}

/** A startd may be configured with the collectors of two pools. */
function onceEach(pools: readonly (readonly ClassAd[])[]): readonly ClassAd[] {
  return distinct(pools, (ad) => `${ad.string("Name")} ${ad.string("COLLECTOR_HOST_STRING")}`);
}

function toTable(ads: readonly ClassAd[]): string {
  const pool = poolColumn(ads);
  const rows = ads
    .map((ad) => ({ first: pool.cells(ad), slot: toSlot(ad) }))
    .sort((a, b) => naturalOrder(a.first.join(), b.first.join()) || byMachine(a.slot, b.slot));
  return table(
    [...pool.header, ...HEADER],
    rows.map(({ first, slot }) => [...first, ...toCells(slot)]),
  );
}

function byMachine(a: Slot, b: Slot): number {
  const prefix = ({ name }: Slot) => name.split("@", 1).join("");
  return naturalOrder(a.startd, b.startd) || naturalOrder(prefix(a), prefix(b));
}

function toCells({ name, state, activity, cpus, memoryMiB, user = "", jobId = "", draining }: Slot): string[] {
  return [name, state, activity, String(cpus), String(memoryMiB), user, jobId, draining ? "yes" : ""];
}
