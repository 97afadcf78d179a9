import path from "node:path";
import { compareWithFolder, stateOf, writeFolder } from "../../recipes/output/folder";
import { INSTRUCTIONS_FILE } from "../../recipes/output/outputs";
import { changeSettings, planSettings, type SettingsChange } from "../../recipes/output/settings-entry";
import { showDifference } from "../../text/diff";
import { UsageError, UserError } from "../../text/errors";
import { count } from "../../text/wording";
import { complain, print, printJson } from "../output";
import { type Made, previewText, toJson, writtenText } from "./report";
import type { Terminal } from "./terminal";

export interface DeliveryOptions {
  readonly format: "text" | "json";
  readonly dryRun?: boolean;
  readonly out?: string;
  readonly addToSettings?: boolean;
  readonly overwrite?: boolean;
}

/** Previews or writes. Every question comes before the first write. Without a terminal, flags are the only consent. */
export async function deliver(made: Made, options: DeliveryOptions, terminal: Terminal | undefined): Promise<void> {
  if (options.dryRun) preview(made, options);
  else await write(made, options, terminal);
}

async function write(made: Made, options: DeliveryOptions, terminal: Terminal | undefined): Promise<void> {
  const folder = options.out ?? (await terminal?.ask("\nThe folder to write the files to: ")) ?? "";
  if (folder === "") throw new UsageError("Nothing was written. Add --out FOLDER, or --dry-run to see the files.");

  const files = compareWithFolder(folder, made.outputs);
  const differing = files.filter((file) => stateOf(file) === "differs");
  for (const { name, existing = "", text } of differing) showChange(path.join(folder, name), existing, text);
  if (differing.length > 0) await consent(`replace ${count(differing.length, "file")}`, options, terminal);
  const settings = await chooseSettings(made, options, terminal);

  writeFolder(folder, files, () => settings && changeSettings(settings));
  if (options.format === "json") printJson(toJson(made, files, { written: true, settings }));
  else print(writtenText(folder, files, settings));
  if (made.setup.settings && !settings) complain("The settings were left alone. --add-to-settings adds the entry.");
  complain(`Nothing is installed yet. Follow ${path.join(folder, INSTRUCTIONS_FILE)}.`);
}

function preview(made: Made, { out, addToSettings, format }: DeliveryOptions): void {
  const files = out === undefined ? undefined : compareWithFolder(out, made.outputs);
  const entry = made.setup.settings;
  const settings = addToSettings && entry ? planSettings(made.settingsFile, entry) : undefined;
  if (format === "json") printJson(toJson(made, files, { written: false, settings }));
  else print(previewText(made, files, settings));
}

async function chooseSettings(
  { setup, settingsFile }: Made,
  options: DeliveryOptions,
  terminal: Terminal | undefined,
): Promise<SettingsChange | undefined> {
  if (!setup.settings || !(options.addToSettings ?? terminal)) return undefined;
  const change = planSettings(settingsFile, setup.settings);
  if (change.state === "same") return change;
  showChange(settingsFile, change.existing, change.text);
  if (!options.addToSettings) {
    const question = change.state === "new" ? "Add this entry to the settings?" : "Replace this entry of the settings?";
    return (await terminal?.agrees(question)) ? change : undefined;
  }
  if (change.state === "differs") await consent("replace this entry of the settings", options, terminal);
  return change;
}

async function consent(deed: string, { overwrite }: DeliveryOptions, terminal: Terminal | undefined): Promise<void> {
  if (overwrite) return;
  if (!terminal) throw new UserError(`Nothing was written: it would ${deed}. Add --overwrite to allow that.`);
  if (!(await terminal.agrees(`This would ${deed}. Go ahead?`))) throw new UserError("Nothing was written.");
}

function showChange(file: string, before: string, after: string): void {
  complain(`${file} would change:\n${showDifference(before, after)}\n`);
}
