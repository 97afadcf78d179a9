import { createScanner, type Node, parseTree } from "jsonc-parser";

type Entry = Readonly<Record<string, unknown>>;

/** A longer entry gets a line for each property. */
const LONGEST_LINE = 100;

/**
 * Adds entries to a list in the text of valid settings, and only inserts. jsonc-parser's own `modify` would lay out
 * the neighbours anew, and move the comment after the last entry to the new one.
 */
export function appendEntries(text: string, key: string, entries: readonly Entry[]): string {
  const list = listIn(text, key);
  if (!list) return appendEntries(append(text, rootOf(text), [`${JSON.stringify(key)}: []`]), key, entries);
  return append(
    text,
    list,
    entries.map((entry) => layOut(entry, text)),
  );
}

/** Puts an entry in the place of another. Only the comments within the old one go with it. */
export function replaceEntry(text: string, key: string, index: number, entry: Entry): string {
  const old = listIn(text, key)?.children?.[index];
  if (!old) throw new RangeError(`"${key}" has no entry ${index}.`);
  const lines = layOut(entry, text).replaceAll("\n", newlineOf(text) + indentAt(text, old.offset));
  return text.slice(0, old.offset) + lines + text.slice(old.offset + old.length);
}

function rootOf(text: string): Node {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) throw new Error("The settings were not checked first.");
  return root;
}

function listIn(text: string, key: string): Node | undefined {
  // Of two properties with one name, the last counts.
  return rootOf(text).children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function layOut(entry: Entry, text: string): string {
  const line = JSON.stringify(entry, undefined, 1).replaceAll(/\n */g, " ");
  return line.length <= LONGEST_LINE ? line : JSON.stringify(entry, undefined, indentStep(text));
}

const newlineOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

const indentStep = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

/** Each item gets a line of its own, just before the closing bracket. */
function append(text: string, container: Node, items: readonly string[]): string {
  const newline = newlineOf(text);
  const last = container.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : container.offset + 1;
  const closing = container.offset + container.length - 1;

  const outer = indentAt(text, container.offset);
  const isBelow = last && text.slice(container.offset, last.offset).includes("\n");
  const inner = isBelow ? indentAt(text, last.offset) : outer + indentStep(text);

  // Comments, and perhaps a comma.
  const tail = text.slice(lastEnd, closing).trimEnd();
  const hasComma = startsWithComma(tail);
  const added = items.map((item) => `\n${item}`.replaceAll("\n", newline + inner)).join(",") + (hasComma ? "," : "");
  return text.slice(0, lastEnd) + (last && !hasComma ? "," : "") + tail + added + newline + outer + text.slice(closing);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function startsWithComma(text: string): boolean {
  const scanner = createScanner(text, true);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ",";
}
