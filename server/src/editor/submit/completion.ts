import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { findSubmitCommand, SUBMIT_MACROS, submitCommandsOf } from "../../catalog/submit-commands";
import { AFTER_DOLLAR, IN_REFERENCE } from "../completion";
import { type AddedAttribute, attributeItems, expressionItems } from "../completion/expressions";
import { distinct, keywordItems, macroFunctionItems } from "../completion/names";
import { conditionItems } from "../completion/statements";
import { cursorAt } from "./cursor";
import type { SubmitFile } from "./file";

const KEYWORDS = ["queue", "include", "if", "elif", "else", "endif", "error", "warning"];
const QUEUE_FORMS = {
  in: "A job for each item of a list.",
  from: "A job for each line of a file, of a command's output, or of a list in parentheses.",
  matching: "A job for each name that fits a pattern.",
};
const MATCH_KINDS = { files: "Only files.", dirs: "Only folders.", any: "Files and folders." };
/** `$$(Name)` is filled in from the slot that the job is matched with. */
const IN_SLOT_REFERENCE = /\$\$\(\w*$/;

/** What could be typed at `offset`. The editor narrows the list as the word grows. */
export function complete(file: SubmitFile, offset: number): CompletionItem[] {
  const cursor = cursorAt(file, offset);
  if (!cursor) return [];
  if (IN_SLOT_REFERENCE.test(cursor.typed)) return attributeItems("machine", file);
  if (IN_REFERENCE.test(cursor.typed)) return macroItems(file);
  if (AFTER_DOLLAR.test(cursor.typed)) return macroFunctionItems();
  switch (cursor.in) {
    case "head":
      return headItems(cursor.typed, file);
    case "condition":
      return conditionItems(cursor.typed, () => macroItems(file));
    case "queue":
      return queueItems(cursor.typed);
    case "value":
      return valueItems(cursor.name, cursor.typed, file);
    case "expression":
      return expressionItems(cursor.scope, cursor.typed, file, customAttributes(file));
    case "text":
      return [];
  }
}

function headItems(typed: string, file: SubmitFile): CompletionItem[] {
  if (/^(?:\+|my\.)\w*$/i.test(typed)) return attributeItems("job", file);
  if (/^include\s[\w\s]*$/i.test(typed)) return keywordItems("ifexist", "command");
  return /^\w*$/.test(typed) ? [...commandItems(file), ...keywordItems(...KEYWORDS)] : [];
}

/** Those with no explanation are HTCondor's own, or left over, so they are not offered. */
function commandItems(file: SubmitFile): CompletionItem[] {
  const named = universesIn(file);
  return submitCommandsOf(file.description.release)
    .filter(({ summary, universes }) => summary && (!universes || !named || universes.some((one) => named.has(one))))
    .map(({ name, type, unit, summary, universes }) => ({
      label: name,
      kind: CompletionItemKind.Property,
      detail: [type, unit, universes && `${universes.join(" or ")} universe`].filter(Boolean).join(", "),
      documentation: summary,
      // Until the file names a universe, the commands for a special one come last.
      sortText: universes && !named ? `~${name}` : undefined,
    }));
}

/** Nothing, if the file names none, or one that cannot be told. */
function universesIn({ description }: SubmitFile): ReadonlySet<string> | undefined {
  const command = findSubmitCommand("universe");
  const named = description.settings
    .filter(({ name, status }) => status !== "skipped" && findSubmitCommand(name) === command)
    .map((setting) => description.valueOf(setting).text.trim().toLowerCase());
  return named.length > 0 && named.every((one) => command?.choices?.includes(one)) ? new Set(named) : undefined;
}

function queueItems(typed: string): CompletionItem[] {
  const [, form, rest = ""] = /(?:^|\s)(in|from|matching)[\s(](.*)/i.exec(typed) ?? [];
  const wantsKind = form?.toLowerCase() === "matching" && /^\s*\w*$/.test(rest);
  const words: Record<string, string> = form === undefined ? QUEUE_FORMS : wantsKind ? MATCH_KINDS : {};
  return Object.entries(words).map(([label, detail]) => ({ label, kind: CompletionItemKind.Keyword, detail }));
}

function valueItems(name: string, typed: string, { description: { release } }: SubmitFile): CompletionItem[] {
  const command = findSubmitCommand(name);
  if (!command || !/^\w*$/.test(typed)) return [];
  if (command.type === "boolean") return keywordItems("true", "false");
  const { choices = [], examples = choices, addedValues } = command;
  return examples
    .filter((value) => release >= (addedValues?.[value.toLowerCase()] ?? release))
    .map((label, index) => ({ label, kind: CompletionItemKind.EnumMember, sortText: String(index).padStart(2, "0") }));
}

/** All that may stand in `$( )`. */
function macroItems({ description }: SubmitFile): CompletionItem[] {
  const variables = description.queues
    .flatMap((queue) => queue.variables)
    .map((label) => ({ label, kind: CompletionItemKind.Variable, detail: "queue variable" }));
  const set = description.settings.toReversed().map(({ name, attribute, statement }) => ({
    label: attribute === undefined ? name : `MY.${attribute}`,
    kind: findSubmitCommand(name) ? CompletionItemKind.Property : CompletionItemKind.Variable,
    detail: statement.value.text,
  }));
  const builtIn = SUBMIT_MACROS.map(({ name, summary }) => ({
    label: name,
    kind: CompletionItemKind.Constant,
    documentation: summary,
  }));
  return distinct([...variables, ...set, ...builtIn]);
}

function customAttributes({ description }: SubmitFile): AddedAttribute[] {
  return description.settings.flatMap(({ attribute }) =>
    attribute ? { name: attribute, kind: "job", summary: "This file adds it to the ad." } : [],
  );
}
