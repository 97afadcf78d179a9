import type { DutyAddition, Recipe, RecipeFile } from "../recipe";
import { notebookInstructions, notebookNotes } from "./instructions";
import { ACCESS_POINTS, EXECUTE_NODES, MANAGER } from "./names";
import { dedicatedNegotiatorConfig, scheddConfig, tunedNegotiatorConfig } from "./negotiator-conf";
import { type NotebookOptions, notebookOptions } from "./options";
import { slotsConfig } from "./slots-conf";

export const notebooksRecipe: Recipe<typeof notebookOptions> = {
  name: "notebooks",
  title: "Slots for notebooks",
  summary: "Reserves slots for interactive jobs, and has them matched within seconds.",
  options: notebookOptions,
  make: (options) => ({
    files: notebookFiles(options),
    instructions: notebookInstructions(options),
    notes: notebookNotes(options),
    ...(options.placeholders && { settings: stockEntry(options.placeholders) }),
  }),
};

function notebookFiles(options: NotebookOptions): RecipeFile[] {
  const config = (machine: string, name: string, text: string, purpose: string): RecipeFile => {
    const path = `/etc/condor/config.d/99-poolkeeper-notebook-${name}.conf`;
    return { machine, path, text, purpose, language: "config" };
  };
  const slots = config(EXECUTE_NODES, "slots", slotsConfig(options), "The reserved slots.");
  if (options.negotiator === "unchanged") return [slots];
  return [
    slots,
    options.negotiator === "tuned"
      ? config(MANAGER, "negotiator", tunedNegotiatorConfig(), "Shortens the negotiator's pauses.")
      : config(MANAGER, "negotiator", dedicatedNegotiatorConfig(options), "A negotiator for the reserved slots."),
    config(ACCESS_POINTS, "schedd", scheddConfig(), "Has the schedd tell of a new job sooner."),
  ];
}

function stockEntry(placeholders: NonNullable<NotebookOptions["placeholders"]>): DutyAddition {
  const { name, pool, schedd, account, users, ...size } = placeholders;
  const entry = { name, pool, schedd, account, users: users.length > 0 ? users : undefined, sizes: [size] };
  return {
    list: "interactive",
    entry: Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)),
  };
}
