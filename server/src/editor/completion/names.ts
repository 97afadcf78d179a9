import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { defaultOf } from "../../catalog/defaults";
import { DETECTED } from "../../catalog/detected";
import { withoutPrefix } from "../../catalog/knobs";
import { MACRO_FUNCTIONS } from "../../macro/functions";
import type { OpenFile } from "../open-file";

export function keywordItems(...labels: readonly string[]): CompletionItem[] {
  return labels.map((label) => ({ label, kind: CompletionItemKind.Keyword }));
}

/** Of items with one label in any letter case, the first. */
export function distinct(items: readonly CompletionItem[]): CompletionItem[] {
  return [...new Map(items.toReversed().map((item) => [item.label.toLowerCase(), item])).values()].reverse();
}

export function knobItems({ vocabulary }: OpenFile): CompletionItem[] {
  return vocabulary.knobs().map(({ name, type, summary }) => {
    const value = defaultOf(name, vocabulary.release);
    const detail = value ? `${type}, by default ${value}` : type;
    return { label: name, kind: CompletionItemKind.Property, detail, documentation: summary };
  });
}

/** The names that the configuration sets, and that HTCondor does not know. */
export function siteMacroItems({ configuration, vocabulary }: OpenFile): CompletionItem[] {
  const items = configuration.reading.definitions.flatMap(({ name, statement }) => {
    const label = withoutPrefix(name);
    const knob = vocabulary.findKnob(label);
    return knob && !knob.loose ? [] : { label, kind: CompletionItemKind.Variable, detail: statement.value.text };
  });
  return distinct(items.reverse());
}

/** All that may stand in `$( )`. */
export function macroItems(file: OpenFile): CompletionItem[] {
  const detected = DETECTED.map(({ name, summary }) => ({
    label: name,
    kind: CompletionItemKind.Constant,
    documentation: summary,
  }));
  // Composed names such as SLOT_TYPE_1 are known only by being set.
  const set = file.configuration.reading.definitions.map(({ name }) => ({
    label: withoutPrefix(name),
    kind: CompletionItemKind.Property,
  }));
  return distinct([...siteMacroItems(file), ...detected, ...knobItems(file), ...set]);
}

export function macroFunctionItems(): CompletionItem[] {
  return Object.entries(MACRO_FUNCTIONS).map(([label, { signature, summary }]) => ({
    label,
    kind: CompletionItemKind.Function,
    detail: signature,
    documentation: summary,
  }));
}
