/** Completion outside values: names, keywords, conditions and templates. */
import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { templatesOf } from "../../catalog/templates";
import { KEYWORDS as TRANSFORM_KEYWORDS, operandsOf } from "../../config/transform";
import type { OpenFile } from "../open-file";
import { distinct, keywordItems, knobItems, siteMacroItems } from "./names";

const KEYWORDS = ["use", "include", "if", "elif", "else", "endif", "error", "warning"];

/** Before any `=` or `:`. */
export function headItems(typed: string, file: OpenFile): CompletionItem[] {
  if (/^use\s+\w*$/i.test(typed)) {
    const templates = templatesOf(file.vocabulary.release);
    return distinct(templates.map(({ category }) => ({ label: category, kind: CompletionItemKind.Module })));
  }
  if (/^include\s[\w\s]*$/i.test(typed)) return keywordItems("ifexist", "command");
  if (!/^[\w.]*$/.test(typed)) return [];
  const names = distinct([...knobItems(file), ...siteMacroItems(file)]);
  return typed.includes(".") ? names : [...names, ...keywordItems(...KEYWORDS)];
}

export function conditionItems(typed: string, macros: () => CompletionItem[]): CompletionItem[] {
  if (/^!?\s*defined\s+[\w.]*$/i.test(typed)) return macros();
  return /^!?\s*\w*$/.test(typed) ? keywordItems("defined", "version", "true", "false") : [];
}

export function templateItems(category: string, typed: string, { vocabulary }: OpenFile): CompletionItem[] {
  const inArguments = typed.lastIndexOf("(") > typed.lastIndexOf(")");
  return (inArguments ? [] : templatesOf(vocabulary.release))
    .filter((template) => template.category.toLowerCase() === category.toLowerCase())
    .map(({ name, summary }) => ({ label: name, kind: CompletionItemKind.Class, documentation: summary }));
}

export function transformCommandItems(): CompletionItem[] {
  // TRANSFORM itself only ends the statements.
  return TRANSFORM_KEYWORDS.filter((label) => label !== "TRANSFORM").map((label) => ({
    label,
    kind: CompletionItemKind.Keyword,
    detail: `Takes ${operandsOf(label)}.`,
  }));
}
