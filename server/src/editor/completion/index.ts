import type { CompletionItem } from "vscode-languageserver";
import { advertisedBy } from "../advertising";
import { cursorAt } from "../cursor";
import type { OpenFile } from "../open-file";
import { type AddedAttribute, expressionItems } from "./expressions";
import { macroFunctionItems, macroItems } from "./names";
import { conditionItems, headItems, templateItems, transformCommandItems } from "./statements";
import { valueItems } from "./values";

/** `$(`, or a function whose first argument is a macro. `$$(` belongs to the matchmaker. */
export const IN_REFERENCE = /(?<!\$)\$(?!ENV|RANDOM)\w*\([\w.]*$/;
export const AFTER_DOLLAR = /(?<!\$)\$\w*$/;

/** What could be typed at `offset`. The editor narrows the list as the word grows. */
export function complete(file: OpenFile, offset: number): CompletionItem[] {
  const cursor = cursorAt(file, offset);
  if (!cursor) return [];
  if (IN_REFERENCE.test(cursor.typed)) return macroItems(file);
  if (AFTER_DOLLAR.test(cursor.typed)) return macroFunctionItems();
  switch (cursor.in) {
    case "head":
      return headItems(cursor.typed, file);
    case "condition":
      return conditionItems(cursor.typed, () => macroItems(file));
    case "templates":
      return templateItems(cursor.category, cursor.typed, file);
    case "transform-command":
      return transformCommandItems();
    case "value":
      return valueItems(cursor.name, cursor.typed, file);
    case "expression":
      return expressionItems(cursor.syntax.scope, cursor.typed, file, advertisedAttributes(file));
    case "text":
      return [];
  }
}

function advertisedAttributes({ configuration }: OpenFile): AddedAttribute[] {
  const summary = "This configuration adds it to the ad.";
  return advertisedBy(configuration).map(({ name, kind }) => ({ name, kind, summary }));
}
