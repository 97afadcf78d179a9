import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import type { AdKind, Attribute } from "../../catalog/attributes";
import { FUNCTIONS } from "../../catalog/functions";
import type { WrittenAd } from "../../classad/document/model";
import { touches } from "../../text/span";
import { distinct, keywordItems } from "../completion/names";
import { adsFor } from "../value-syntax";
import { adAround, type AdFile, likelyScope } from "./ad-file";
import { type Cursor, cursorIn } from "./cursor";

/** `TARGET.State == "Cl` */
const COMPARISON = /\b(?:(\w+)\.)?(\w+)\s*(?:[=!]=|=[?!]=|\sis(?:nt)?\s)\s*(?:"[^"]*|\w*)$/i;
const FIRST_WORD = /^(?:"[^"]*|\w*)$/;
const QUALIFIER = /\b(\w+)\.\w*$/;
/** The patterns above look back no further than this. */
const LOOK_BACK = 300;
/** What an ad is that does not yet tell. */
const USUAL_KINDS: readonly AdKind[] = ["job", "machine"];

/** What could be typed at `offset`. The editor narrows the list as the word grows. */
export function complete(file: AdFile, offset: number): CompletionItem[] {
  const ad = adAround(file, offset);
  const cursor = cursorIn(ad, file.source.text, offset);
  if (!cursor) return [];
  if (cursor.in === "value") return valueItems(cursor, ad, file);

  const others = ad?.attributes.filter(({ name }) => !touches(name, offset)) ?? [];
  const taken = new Set(others.map(({ name }) => name.text.toLowerCase()));
  const items = catalogueItems(kindsOf("my", ad, file), file).filter(({ label }) => !taken.has(label.toLowerCase()));
  const needsQuotes = ad?.form === "json" && !cursor.isQuoted;
  return needsQuotes ? items.map((item) => ({ ...item, insertText: `"${item.label}"` })) : items;
}

function valueItems(
  cursor: Extract<Cursor, { in: "value" }>,
  ad: WrittenAd | undefined,
  file: AdFile,
): CompletionItem[] {
  const inString = cursor.typed.replace(/\\./g, "").split('"').length % 2 === 0;
  const typed = cursor.typed.slice(-LOOK_BACK);
  const [, side = "", name] = FIRST_WORD.test(typed)
    ? ["", "my", cursor.attribute.name.text]
    : (COMPARISON.exec(typed) ?? []);
  const facts = kindsOf(side, ad, file).flatMap((kind) => file.vocabulary.findAttribute(kind, name ?? "") ?? []);
  const choices = facts[0] ? choiceItems(facts[0], inString) : [];
  if (inString || !cursor.takesExpression) return choices;

  const qualifier = QUALIFIER.exec(typed)?.[1]?.toLowerCase() ?? "";
  const own = qualifier === "" || qualifier === "my" ? (ad?.attributes ?? []) : [];
  const attributes = distinct([
    ...catalogueItems(kindsOf(qualifier, ad, file), file),
    ...own.map(({ name }) => ({ label: name.text, kind: CompletionItemKind.Field, detail: "in this ad" })),
  ]);
  if (qualifier !== "") return attributes;
  return [
    ...choices,
    ...attributes,
    ...functionItems(file),
    ...keywordItems("true", "false", "undefined", "MY", "TARGET"),
  ];
}

/** The kinds of ad in which a name with that qualifier is looked for. */
function kindsOf(qualifier: string, ad: WrittenAd | undefined, file: AdFile): readonly AdKind[] {
  if (!/^(?:my|target|)$/i.test(qualifier)) return [];
  const scope = likelyScope(ad, file);
  return scope ? adsFor(scope, qualifier) : USUAL_KINDS;
}

function catalogueItems(kinds: readonly AdKind[], { vocabulary }: AdFile): CompletionItem[] {
  const items = kinds
    .flatMap((kind) => vocabulary.attributes(kind))
    .map(({ name, kind, type, summary }) => ({
      label: name,
      kind: CompletionItemKind.Field,
      detail: type ? `${kind} attribute, ${type}` : `${kind} attribute`,
      documentation: summary,
    }));
  return distinct(items);
}

function choiceItems({ values, knownValues, examples = [] }: Attribute, inString: boolean): CompletionItem[] {
  const all = values ?? knownValues ?? examples.map((value) => ({ value, meaning: undefined }));
  return all
    .filter(({ value }) => !inString || typeof value === "string")
    .map(({ value, meaning }, index) => ({
      label: inString ? String(value) : JSON.stringify(value),
      kind: CompletionItemKind.EnumMember,
      detail: meaning,
      sortText: String(index).padStart(4, "0"),
    }));
}

function functionItems({ vocabulary }: AdFile): CompletionItem[] {
  return FUNCTIONS.filter(({ since }) => since <= vocabulary.release).map(({ name, parameters, summary }) => ({
    label: name,
    kind: CompletionItemKind.Function,
    detail: `${name}(${parameters.join(", ")})`,
    documentation: summary,
  }));
}
