import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../pools/errors";
import { appendEntries, replaceEntry } from "../../pools/settings/append";
import { readForEditing } from "../../pools/settings/editing";
import { parseSettings } from "../../pools/settings/parse";
import { replaceFile } from "../../pools/settings/replace-file";
import { encodeUtf8 } from "../../text/bytes";
import { UserError } from "../../text/errors";
import type { Setup } from "../recipe";
import { asList, asRecord } from "../values";

export interface SettingsChange {
  readonly file: string;
  /** Of the entry: "differs" if the list has another of its name, which would be replaced. */
  readonly state: "new" | "same" | "differs";
  readonly existing: string;
  readonly text: string;
}

/** Only reads. Throws a UserError if the settings are not valid, or would not be with the entry. */
export function planSettings(file: string, { list, entry }: NonNullable<Setup["settings"]>): SettingsChange {
  const { text: existing } = readForEditing(file);
  const entriesIn = (text: string) => asList(asRecord(parseSettings(text, file))[list]);
  const before = entriesIn(existing);
  const index = before.findIndex((each) => asRecord(each).name === entry.name);
  const text = index < 0 ? appendEntries(existing, list, [entry]) : replaceEntry(existing, list, index, entry);
  // Compared as they are read, since one may spell out a default that the other leaves out.
  if (isDeepStrictEqual(entriesIn(text), before)) return { file, state: "same", existing, text: existing };
  return { file, state: index < 0 ? "new" : "differs", existing, text };
}

export function changeSettings({ file, state, existing, text }: SettingsChange): void {
  if (state === "same") return;
  const now = readForEditing(file);
  if (now.text !== existing) throw new UserError(`${file} has changed meanwhile. Try again.`);
  try {
    replaceFile(file, encodeUtf8(now.mark + text));
  } catch (error) {
    throw new UserError(`Cannot write ${file}. Check its path and permissions.\n${messageOf(error)}`);
  }
}
