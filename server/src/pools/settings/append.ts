import { createScanner, type Node, parseTree } from "jsonc-parser";
import type { PoolSettings } from "./schema";

/**
 * Adds pools to the text of valid settings, and only inserts. jsonc-parser's own `modify` would lay out the
 * neighbours anew, and move the comment after the last pool to the new one.
 */
export function appendPools(text: string, pools: readonly PoolSettings[]): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) throw new Error("The settings were not checked first.");
  // Of two properties with one name, the last counts.
  const list = root.children?.findLast(({ children }) => children?.[0]?.value === "pools")?.children?.[1];
  return list ? append(text, list, pools.map(oneLine)) : appendPools(append(text, root, ['"pools": []']), pools);
}

function oneLine(pool: PoolSettings): string {
  return JSON.stringify(pool, undefined, 1).replaceAll(/\n */g, " ");
}

/** Each item gets a line of its own, just before the closing bracket. */
function append(text: string, container: Node, items: readonly string[]): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const last = container.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : container.offset + 1;
  const closing = container.offset + container.length - 1;

  const outer = indentAt(text, container.offset);
  const isBelow = last && text.slice(container.offset, last.offset).includes("\n");
  const inner = isBelow ? indentAt(text, last.offset) : outer + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");

  // Comments, and perhaps a comma.
  const tail = text.slice(lastEnd, closing).trimEnd();
  const hasComma = startsWithComma(tail);
  const added = items.map((item) => newline + inner + item).join(",") + (hasComma ? "," : "");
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
