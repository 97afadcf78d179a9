import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import type { AdKind, Attribute } from "../../catalog/attributes";
import { FUNCTIONS } from "../../catalog/functions";
import type { Scope } from "../../catalog/knobs";
import { attributeIn } from "../expression-words";
import type { OpenFile } from "../open-file";
import { withPoolAttributes, withPoolValues } from "../pool-attributes";
import { adsFor } from "../value-syntax";
import { distinct, keywordItems } from "./names";

/** One that the file itself puts in an ad. */
export type AddedAttribute = Pick<Attribute, "name" | "kind" | "type" | "summary">;
type File = Pick<OpenFile, "vocabulary">;

/** `TARGET.State == "Cl` */
const COMPARISON = /\b(?:(\w+)\.)?(\w+)\s*(?:[=!]=|=[?!]=|\sis(?:nt)?\s)\s*(?:"[^"]*|\w*)$/i;
const QUALIFIER = /\b(\w+)\.\w*$/;

export function expressionItems(
  scope: Scope | undefined,
  typed: string,
  file: File,
  added: readonly AddedAttribute[] = [],
): CompletionItem[] {
  const inString = typed.replace(/\\./g, "").split('"').length % 2 === 0;
  const [, comparedIn, compared] = COMPARISON.exec(typed) ?? [];
  const values = compared === undefined ? [] : valueItems(adsFor(scope, comparedIn), compared, inString, file);
  if (inString) return values;

  const qualifier = QUALIFIER.exec(typed)?.[1];
  const attributes = distinct(adsFor(scope, qualifier).flatMap((kind) => attributeItems(kind, file, added)));
  if (qualifier !== undefined) return attributes;
  const keywords = keywordItems("true", "false", "undefined", "MY", ...(scope?.target ? ["TARGET"] : []));
  return [...values, ...attributes, ...functionItems(file), ...keywords];
}

function valueItems(kinds: readonly AdKind[], name: string, inString: boolean, file: File): CompletionItem[] {
  const { values, knownValues, examples = [] } = attributeIn(kinds, name, file) ?? {};
  const all = values ?? knownValues ?? examples.map((value) => ({ value, meaning: undefined }));
  const items = all
    .filter(({ value }) => !inString || typeof value === "string")
    .map(({ value, meaning }) => ({
      label: inString ? String(value) : JSON.stringify(value),
      kind: CompletionItemKind.EnumMember,
      detail: meaning,
    }));
  return withPoolValues(items, { kinds, name, inString }, file.vocabulary);
}

export function attributeItems(
  kind: AdKind,
  { vocabulary }: File,
  added: readonly AddedAttribute[] = [],
): CompletionItem[] {
  const items = [...vocabulary.attributes(kind), ...added.filter((each) => each.kind === kind)].map(
    ({ name, type, summary }) => ({
      label: name,
      kind: CompletionItemKind.Field,
      detail: type ? `${kind} attribute, ${type}` : `${kind} attribute`,
      documentation: summary,
    }),
  );
  return withPoolAttributes(items, kind, vocabulary);
}

function functionItems({ vocabulary }: File): CompletionItem[] {
  return FUNCTIONS.filter(({ since }) => since <= vocabulary.release).map(({ name, parameters, summary }) => ({
    label: name,
    kind: CompletionItemKind.Function,
    detail: `${name}(${parameters.join(", ")})`,
    documentation: summary,
  }));
}
