/**
 * The attributes and functions that a file's expressions name. The text is scanned as it was typed, and not parsed,
 * since it has macros in it and is often half written.
 */
import type { AdKind, Attribute } from "../catalog/attributes";
import { classAdTextStart } from "../config/transform";
import { flatten, type StatementOf } from "../macro/statements";
import type { Place } from "../text/source";
import type { Traced } from "../text/traced";
import type { OpenFile } from "./open-file";
import { adsFor, syntaxOf, type ValueSyntax } from "./value-syntax";

export type Word = Place &
  Readonly<{ kind: "function"; name: string } | { kind: "attribute"; name: string; ads: readonly AdKind[] }>;

/** A string, a macro or a number, to be passed over; or else a name, with its qualifier and any `(` after it. */
const TOKEN = /"(?:[^"\\]|\\.)*"?|\$\$?\w*\([^)]*\)?\w*|\d[\w.]*|(?:(\w+)\.)?([A-Za-z_]\w*)(?=(\s*\()?)/g;
const RESERVED = /^(?:true|false|undefined|error|is|isnt|my|target)$/i;

export function wordsIn(file: OpenFile): Word[] {
  return flatten(file.statements).flatMap((statement) =>
    statement.kind === "assignment" ? wordsOf(statement, file) : [],
  );
}

export function wordsOf({ name, value }: StatementOf<"assignment">, file: OpenFile): Word[] {
  const syntax = syntaxOf(name.text, file);
  if (!syntax) return [];
  return (syntax.kind === "transform" ? transformTexts(value) : [value]).flatMap((text) => scan(text, syntax));
}

/** In the first of the ads that has it. */
export function attributeIn(
  ads: readonly AdKind[],
  name: string,
  { vocabulary }: Pick<OpenFile, "vocabulary">,
): Attribute | undefined {
  return ads.map((kind) => vocabulary.findAttribute(kind, name)).find(Boolean);
}

function transformTexts(block: Traced): Traced[] {
  return [...block.text.matchAll(/.+/g)].flatMap(({ 0: line, index }) => {
    const start = classAdTextStart(line);
    return start === undefined ? [] : block.slice(index + start, index + line.length);
  });
}

export function scan(text: Traced, { scope }: Pick<ValueSyntax, "scope">): Word[] {
  return [...text.text.matchAll(TOKEN)].flatMap(({ 0: whole, 1: qualifier, 2: name, 3: called, index }): Word[] => {
    if (name === undefined || RESERVED.test(name)) return [];
    const end = index + whole.length;
    const place = text.slice(end - name.length, end).locate();
    if (!place?.exact) return [];
    if (called) return [{ ...place, kind: "function", name }];
    return [{ ...place, kind: "attribute", name, ads: adsFor(scope, qualifier) }];
  });
}
