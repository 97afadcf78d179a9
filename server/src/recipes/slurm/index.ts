import type { Recipe } from "../recipe";
import { slurmFiles } from "./files";
import { slurmInstructions, slurmNotes } from "./instructions";
import { partitionOf, type SlurmOptions, slurmOptions } from "./options";

export const slurmRecipe: Recipe<typeof slurmOptions> = {
  name: "slurm",
  title: "Slurm as a guest",
  summary: "Runs Slurm's nodes as HTCondor jobs, which come and go with the Slurm queue.",
  options: slurmOptions,
  make: (options) => ({
    files: slurmFiles(options),
    instructions: slurmInstructions(options),
    notes: slurmNotes(options),
    settings: { list: "slurm", entry: settingsEntry(options) },
  }),
};

function settingsEntry(options: SlurmOptions): Record<string, unknown> {
  const { name, pool, schedd, account, ssh, form, folder, pilots, cores, acceptHours, jobHours } = options;
  const entry = {
    ...{ name, pool, schedd, account, ssh, partition: partitionOf(options), form, folder },
    caps: { pilots, cores: options.totalCores ?? pilots * cores },
    features: Object.keys(options.features).length > 0 ? options.features : undefined,
    ...{ acceptHours, jobHours },
    makeRoom: options.makeRoom ? {} : undefined,
  };
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));
}
