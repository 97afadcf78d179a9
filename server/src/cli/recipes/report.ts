import path from "node:path";
import { type Compared, stateOf } from "../../recipes/output/folder";
import type { Output } from "../../recipes/output/outputs";
import { showMode } from "../../recipes/output/place";
import type { SettingsChange } from "../../recipes/output/settings-entry";
import type { Recipe, Setup } from "../../recipes/recipe";
import { showDifference } from "../../text/diff";
import { table } from "../output";

export interface Made {
  readonly recipe: Recipe;
  readonly setup: Setup;
  readonly outputs: readonly Output[];
  readonly settingsFile: string;
}

const DONE = { new: "written", same: "unchanged", differs: "replaced" };

/** `compared` is given if there is a folder to compare with. */
export function previewText(
  { outputs }: Made,
  compared: readonly Compared[] | undefined,
  settings: SettingsChange | undefined,
): string {
  const files: readonly Compared[] = compared ?? outputs;
  const sections = files.map((each) => {
    const { name, file, mode, text, existing } = each;
    const title = file ? `${file.machine}: ${file.path} (${file.owner ?? "root"}, ${showMode(mode)})` : name;
    const body = existing === undefined || existing === text ? text.trimEnd() : showDifference(existing, text);
    return section(compared ? `${title}: ${stateOf(each)}` : title, body);
  });
  if (settings) {
    sections.push(section(`${settings.file}: ${settings.state}`, showDifference(settings.existing, settings.text)));
  }
  return sections.join("\n\n");
}

export function writtenText(folder: string, files: readonly Compared[], settings: SettingsChange | undefined): string {
  const rows = files.map((file) => [DONE[stateOf(file)], path.join(folder, file.name)]);
  if (settings) rows.push([`entry ${DONE[settings.state]}`, settings.file]);
  return table(["RESULT", "FILE"], rows);
}

export function toJson(
  { recipe, setup, outputs }: Made,
  compared: readonly Compared[] | undefined,
  { written, settings }: { written: boolean; settings: SettingsChange | undefined },
) {
  return {
    recipe: recipe.name,
    written,
    files: (compared ?? outputs).map((each) => ({
      name: each.name,
      ...(each.file && { owner: "root", ...each.file }),
      mode: showMode(each.mode),
      text: each.text,
      state: compared && stateOf(each),
    })),
    instructions: setup.instructions,
    notes: setup.notes,
    settings: setup.settings && { ...setup.settings, file: settings?.file, state: settings?.state },
  };
}

function section(title: string, body: string): string {
  return `==== ${title} ====\n${body}`;
}
