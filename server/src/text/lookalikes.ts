/** What web pages and word processors make of plain characters. */
import type { Finding, Fix } from "./finding";
import { span } from "./span";

interface Lookalike {
  /** Such as "a no-break space (U+00A0)". */
  readonly name: string;
  /** Its title is the cure. */
  readonly fix: Fix;
}

/** What each is, and what was typed before it was changed. The first match counts. */
const LOOKALIKES: readonly (readonly [characters: RegExp, what: string, plain: string])[] = [
  [/[\u00a0\u202f]/, "a no-break space", " "],
  [/[\u2000-\u200a\u3000]/, "a special space", " "],
  [/[\u00ad\u200b-\u200f\u2060\ufeff]/, "an invisible character", ""],
  [/[\u201c-\u201f]/, "a curly quote", '"'],
  [/[\u2018-\u201b]/, "a curly quote", "'"],
  [/[\u2010-\u2015\u2212]/, "a typographic dash", "-"],
  [/\uff0c/, "a wide comma", ","],
  [/≥/, "a mathematical sign", ">="],
  [/≤/, "a mathematical sign", "<="],
  [/≠/, "a mathematical sign", "!="],
  [/×/, "a mathematical sign", "*"],
];

/** Those that cannot be seen, or cannot be told from a space. */
export const INVISIBLE = /[\u00a0\u00ad\u2000-\u200f\u202f\u2060\u3000\ufeff]/g;

export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** For a character that is known to be one. */
export function lookalikeOf(character: string): Lookalike {
  const [, what = "an invisible character", plain = ""] = LOOKALIKES.find(([each]) => each.test(character)) ?? [];
  const title = plain === "" ? "Delete it" : `Type a plain ${plain.trim() || "space"}`;
  return { name: `${what} (${codePointOf(character)})`, fix: { title, text: plain } };
}

/** For a place where HTCondor takes only the plain character. It covers a run of them, as in an indent. */
export function lookalikeAt(text: string, at: number): Finding | undefined {
  const character = text.charAt(at);
  if (!LOOKALIKES.some(([each]) => each.test(character))) return undefined;
  const { name, fix } = lookalikeOf(character);
  let end = at + 1;
  while (text[end] === character) end++;
  return {
    span: span(at, end),
    message: `This is ${name}. ${fix.title}${fix.text === "" ? "" : " instead"}.`,
    fix: { ...fix, text: fix.text.repeat(end - at) },
  };
}

/** The first in the text. Its span counts from `offset`. */
export function findInvisible(text: string, offset = 0): Finding | undefined {
  const found = lookalikeAt(text, text.search(INVISIBLE));
  return found && { ...found, span: span(offset + found.span.start, offset + found.span.end) };
}
