import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { DAEMONS } from "../../catalog/daemons";
import { defaultOf } from "../../catalog/defaults";
import { existsIn } from "../../catalog/history";
import { type Knob, withoutPrefix } from "../../catalog/knobs";
import type { Release } from "../../catalog/release";
import { advertisedIn } from "../advertising";
import type { OpenFile } from "../open-file";
import { distinct, keywordItems, siteMacroItems } from "./names";

/** For a value that is not an expression. */
export function valueItems(written: string, typed: string, file: OpenFile): CompletionItem[] {
  const name = withoutPrefix(written);
  const { release } = file.vocabulary;
  if (advertisedIn(name)) return siteMacroItems(file);
  if (/^(?:DC_)?DAEMON_LIST$/i.test(name)) return daemonItems(release);

  const knob = file.vocabulary.findKnob(name);
  const atStart = /^\w*$/.test(typed);
  if (!knob || (!atStart && knob.type !== "list")) return [];
  if (knob.type === "boolean") return keywordItems("true", "false");
  const value = atStart ? defaultOf(name, release) : undefined;
  const byDefault = value ? [{ label: value, kind: CompletionItemKind.Value, detail: "the default" }] : [];
  return distinct([...byDefault, ...choiceItems(knob, release)]);
}

function daemonItems(release: Release): CompletionItem[] {
  return DAEMONS.filter((daemon) => daemon.listable && existsIn(daemon, release)).map(({ name, summary }) => ({
    label: name,
    kind: CompletionItemKind.EnumMember,
    documentation: summary,
  }));
}

function choiceItems({ choices = [], removedValues = {} }: Knob, release: Release): CompletionItem[] {
  return choices
    .filter((choice) => release < (removedValues[choice.toLowerCase()]?.removed ?? Infinity))
    .map((label) => ({ label, kind: CompletionItemKind.EnumMember }));
}
