import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import type { AdKind, Attribute } from "../../catalog/attributes";
import { FUNCTIONS } from "../../catalog/functions";
import type { Scope } from "../../catalog/knobs";
import { advertisedBy } from "../advertising";
import { attributeIn } from "../expression-words";
import type { OpenFile } from "../open-file";
import { adsFor } from "../value-syntax";
import { distinct, keywordItems } from "./names";

/** `TARGET.State == "Cl` */
const COMPARISON = /\b(?:(\w+)\.)?(\w+)\s*(?:[=!]=|=[?!]=|\sis(?:nt)?\s)\s*(?:"[^"]*|\w*)$/i;
const QUALIFIER = /\b(\w+)\.\w*$/;

export function expressionItems(scope: Scope | undefined, typed: string, file: OpenFile): CompletionItem[] {
  const inString = typed.replace(/\\./g, "").split('"').length % 2 === 0;
  const [, comparedIn, compared] = COMPARISON.exec(typed) ?? [];
  const attribute = compared === undefined ? undefined : attributeIn(adsFor(scope, comparedIn), compared, file);
  const values = attribute ? valueItems(attribute, inString) : [];
  if (inString) return values;

  const qualifier = QUALIFIER.exec(typed)?.[1];
  const attributes = distinct(adsFor(scope, qualifier).flatMap((kind) => attributeItems(kind, file)));
  if (qualifier !== undefined) return attributes;
  const keywords = keywordItems("true", "false", "undefined", "MY", ...(scope?.target ? ["TARGET"] : []));
  return [...values, ...attributes, ...functionItems(file), ...keywords];
}

function valueItems({ values, knownValues, examples = [] }: Attribute, inString: boolean): CompletionItem[] {
  const all = values ?? knownValues ?? examples.map((value) => ({ value, meaning: undefined }));
  return all
    .filter(({ value }) => !inString || typeof value === "string")
    .map(({ value, meaning }, index) => ({
      label: inString ? String(value) : JSON.stringify(value),
      kind: CompletionItemKind.EnumMember,
      detail: meaning,
      // Before the attributes, and in the catalogue's order.
      sortText: String(index).padStart(4, "0"),
    }));
}

function attributeItems(kind: AdKind, { vocabulary, configuration }: OpenFile): CompletionItem[] {
  const advertised = advertisedBy(configuration)
    .filter((each) => each.kind === kind)
    .map(({ name }) => ({ name, type: undefined, summary: "This configuration adds it to the ad." }));
  return [...vocabulary.attributes(kind), ...advertised].map(({ name, type, summary }) => ({
    label: name,
    kind: CompletionItemKind.Field,
    detail: type ? `${kind} attribute, ${type}` : `${kind} attribute`,
    documentation: summary,
  }));
}

function functionItems({ vocabulary }: OpenFile): CompletionItem[] {
  return FUNCTIONS.filter(({ since }) => since <= vocabulary.release).map(({ name, parameters, summary }) => ({
    label: name,
    kind: CompletionItemKind.Function,
    detail: `${name}(${parameters.join(", ")})`,
    documentation: summary,
  }));
}
