/** Reading the manual's pages, and writing those that are generated. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { parsers } from "prettier/plugins/markdown";
import { expect } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** By their paths from the root. */
export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

/** Every node of a Markdown text's syntax tree, in reading order. */
export async function nodesIn(markdown: string) {
  return flatten(await parsers.markdown.parse(markdown, {}));
}

const parsed = new Map();

export function nodesOf(page: string) {
  if (!parsed.has(page)) parsed.set(page, nodesIn(readFileSync(join(ROOT, page), "utf8")));
  return parsed.get(page);
}

export const textOf = (node): string => node.value ?? (node.children ?? []).map(textOf).join("");

/** The anchor that GitHub gives a heading. */
export const anchorFor = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

export function table(header: string[], rows: string[][]): string {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "-"), ...rows].map(line).join("\n");
}

/** `npx vitest run --project unit reference -u` writes each such file anew. */
export async function expectFile(path: string, text: string): Promise<void> {
  const filepath = join(ROOT, path);
  await expect(await format(text, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(filepath);
}

export const expectPage = (page: string, blocks: string[]) => expectFile(page, blocks.join("\n\n"));
