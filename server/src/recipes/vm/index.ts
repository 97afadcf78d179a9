import type { Recipe } from "../recipe";
import { vmPoolFiles } from "./files";
import { vmPoolInstructions, vmPoolNotes } from "./instructions";
import { type VmPoolOptions, vmPoolOptions } from "./options";

export const vmPoolRecipe: Recipe<typeof vmPoolOptions> = {
  name: "vm-pool",
  title: "A pool of VM guests",
  summary: "Sets up a pool for Linux guests that run as jobs on idle machines, and flocking to it.",
  options: vmPoolOptions,
  make: (options) => ({
    files: vmPoolFiles(options),
    instructions: vmPoolInstructions(options),
    notes: vmPoolNotes(options),
    settings: {
      list: "vms",
      entry: settingsEntry(options),
      pool: { name: options.vmPool, collector: options.manager },
    },
  }),
};

function settingsEntry(options: VmPoolOptions): Record<string, unknown> {
  const { name, pool, schedd, account, image, launcher, platform, emulate, cores, memoryMiB } = options;
  const { vmPool, collector, manager, guests, batch, tokenHours } = options;
  const entry = {
    ...{ name, pool, schedd, account, image, launcher, platform, emulate, cores, memoryMiB, vmPool, collector },
    manager: `${account}@${manager}`,
    caps: { guests, waiting: batch },
    tokenHours,
  };
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));
}
