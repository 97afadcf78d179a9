import type { Location } from "vscode-languageserver";
import { advertisedBy } from "./advertising";
import { wordsIn } from "./expression-words";
import { type MacroMention, mentionsIn } from "./mentions";
import { asMacro, nameAt } from "./name-at";
import { filesBeside, type OpenFile } from "./open-file";
import { locationOf } from "./places";

/** `SLOT2_Rack` is what one slot advertises as `Rack`. */
const SLOT_PREFIX = /^SLOT(?:_TYPE_)?\d+_/i;

/** Of a macro, a template, an attribute or a function, in every file of the configuration. */
export function referencesAt(file: OpenFile, offset: number, includeDefinitions: boolean): Location[] {
  const target = nameAt(file, offset);
  if (!target) return [];
  if (target.kind === "macro") {
    const mentions = mentionsOfMacro(target.name, file);
    return mentions.filter(({ role }) => includeDefinitions || role !== "set").map(locationOf);
  }
  return filesBeside(file)
    .flatMap((each) => [...mentionsIn(each), ...wordsIn(each)])
    .filter(({ kind, name }) => kind === target.kind && name.toLowerCase() === target.name.toLowerCase())
    .map(locationOf);
}

/** With any prefix, and as an attribute too if the configuration advertises it. */
export function mentionsOfMacro(name: string, file: OpenFile): MacroMention[] {
  const key = name.toLowerCase();
  const advertised = advertisedBy(file.configuration).some((each) => each.name.toLowerCase() === key);
  return filesBeside(file).flatMap((each) => {
    const macros = mentionsIn(each).filter((mention) => mention.kind === "macro");
    const further = advertised
      ? [...macros.flatMap(withoutSlot), ...wordsIn(each).flatMap((word) => asMacro(word, each) ?? [])]
      : [];
    return [...macros, ...further].filter((one) => one.name.toLowerCase() === key).sort((a, b) => a.start - b.start);
  });
}

function withoutSlot(mention: MacroMention): MacroMention[] {
  const length = SLOT_PREFIX.exec(mention.name)?.[0].length;
  return length ? [{ ...mention, name: mention.name.slice(length), start: mention.start + length }] : [];
}
