/** Renames a site's own macro. Each refusal is a `UserError` that gives the reason. */
import type { Range, TextEdit, WorkspaceEdit } from "vscode-languageserver";
import { defaultOf } from "../catalog/defaults";
import { findDetected } from "../catalog/detected";
import { Configuration } from "../config/configuration";
import { UserError } from "../text/errors";
import type { Source } from "../text/source";
import { Traced } from "../text/traced";
import { uriOfPath } from "./addresses";
import type { MacroMention } from "./mentions";
import { nameAt } from "./name-at";
import type { OpenFile } from "./open-file";
import { rangeOf } from "./places";
import { mentionsOfMacro } from "./references";

const KEYWORD = /^(?:use|include|if|elif|else|endif|error|warning|true|false|undefined|is|isnt|my|target)$/i;

export function prepareRename(file: OpenFile, offset: number): Range {
  return rangeOf(file.source, renameable(file, offset));
}

export function rename(file: OpenFile, offset: number, newName: string): WorkspaceEdit {
  const { name } = renameable(file, offset);
  checkNewName(newName, name, file);
  const mentions = mentionsOfMacro(name, file);
  const changed = firstChange(file.configuration, afterRenaming(file.configuration, mentions, newName), [
    name,
    newName,
  ]);
  if (changed !== undefined) {
    throw new UserError(`That would change ${changed}: a template or a name built from macros depends on ${name}.`);
  }
  const changes: Record<string, TextEdit[]> = {};
  for (const mention of mentions) {
    const { source } = mention;
    (changes[uriOfPath(source.path)] ??= []).push({ range: rangeOf(source, mention), newText: newName });
  }
  return { changes };
}

function renameable(file: OpenFile, offset: number): MacroMention {
  const target = nameAt(file, offset);
  if (target?.kind !== "macro") throw new UserError("Only a macro of your own can be renamed.");
  const { name } = target;
  const meaning = meaningOf(name, file);
  if (meaning) throw new UserError(`${name} is ${meaning}, so under another name it would have no effect.`);
  if (!mentionsOfMacro(name, file).some(({ role }) => role === "set")) {
    throw new UserError(`${name} is not set in these files, so it cannot be renamed where it is set.`);
  }
  return target;
}

function checkNewName(newName: string, name: string, file: OpenFile): void {
  if (!/^[A-Za-z_]\w*$/.test(newName)) throw new UserError("A name is a letter or _, then letters, digits and _.");
  if (newName.toLowerCase() === name.toLowerCase()) return;
  const meaning = KEYWORD.test(newName) ? "a keyword" : meaningOf(newName, file);
  if (meaning) throw new UserError(`${newName} is ${meaning}. Choose another name.`);
  if (mentionsOfMacro(newName, file).length > 0) throw new UserError(`${newName} is in use. Choose another name.`);
}

/** Why the name is not the site's to choose. */
function meaningOf(name: string, { vocabulary, configuration }: OpenFile): string | undefined {
  // The master finds a site's own daemon's program in the macro of that name.
  const daemons = configuration.value("DAEMON_LIST")?.text.match(/\w+/g) ?? [];
  if (daemons.some((daemon) => daemon.toUpperCase() === name.toUpperCase())) return "a daemon in DAEMON_LIST";
  if (findDetected(name)) return "a value that HTCondor detects";
  const knob = vocabulary.findKnob(name);
  if (knob) return knob.name.includes("<") ? `a knob that is read as ${knob.name}` : "a knob that is read by its name";
  return defaultOf(name, vocabulary.release) === undefined ? undefined : "a macro that is built into HTCondor";
}

function afterRenaming({ tree, surroundings }: Configuration, mentions: readonly MacroMention[], newName: string) {
  const by = Traced.computed(newName);
  function renamed(source: Source): Source {
    const own = mentions.filter((mention) => mention.source.path === source.path);
    return { ...source, text: Traced.typed(source).replace(own.map(({ start, end }) => ({ start, end, by }))).text };
  }
  const { files } = surroundings;
  function read(path: string) {
    const source = files.read(path);
    return typeof source === "string" ? source : renamed(source);
  }
  return new Configuration(tree, { ...surroundings, files: { read, list: (folder) => files.list(folder) } });
}

/** A use such as `$(QUOTA_$(GROUP))` cannot be found by its name, but it shows in the values. */
function firstChange(before: Configuration, after: Configuration, names: readonly string[]): string | undefined {
  const escaped = names.map((name) => name.replaceAll(".", "\\."));
  const either = new RegExp(
    `(?<![a-z\\d])(?:${escaped.sort((a, b) => b.length - a.length).join("|")})(?![a-z\\d])`,
    "gi",
  );
  const [old = [], renamed = []] = [before, after].map((configuration) =>
    configuration.reading.definitions.map(
      (each) => `${each.status} ${configuration.valueOf(each).text.replace(either, "")}`,
    ),
  );
  const longer = old.length >= renamed.length ? before : after;
  return longer.reading.definitions.find((_, index) => old[index] !== renamed[index])?.name;
}
