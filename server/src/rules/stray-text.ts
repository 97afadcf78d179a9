/** Finds text in a typed value that was not meant to be part of it. */
import type { Finding, Fix } from "../text/finding";
import type { Source } from "../text/source";
import { type Span, span } from "../text/span";

/** One that is never closed runs to the end, which keeps the search linear. */
const STRING = /"(?:[^"\\]|\\.)*"?/g;
const INVISIBLE = /[\u00a0\u00ad\u2000-\u200f\u202f\u2060\u3000\ufeff]/g;
const TYPOGRAPHIC = /[\u2010-\u2015\u2018-\u201f\u2212\uff0c]/g;
/** An apostrophe in a word, or a dash between words. */
const PROSE = /(?<=\p{L})\u2019(?=\p{L})|(?<= )[\u2013\u2014](?= )/gu;

/** What each is, and what was typed before a web page or a word processor changed it. The first match counts. */
const LOOKALIKES: readonly (readonly [characters: RegExp, what: string, plain: string])[] = [
  [/[\u201c-\u201f]/, "a curly quote", '"'],
  [/[\u2018-\u201b]/, "a curly quote", "'"],
  [/[\u2010-\u2015\u2212]/, "a typographic dash", "-"],
  [/\uff0c/, "a wide comma", ","],
  [/[\u00a0\u2000-\u200a\u202f\u3000]/, "a special space", " "],
];

/** From the `#` to the end. */
export function findComment(text: string): Span | undefined {
  const start = text.includes("#") ? blank(text, STRING).search(/(?<=^|[\s,])#/) : -1;
  return start < 0 ? undefined : span(start, text.length);
}

export function moveToOwnLine(comment: string, { text }: Source): Fix {
  const lineEnd = text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  return { title: "Move the comment to its own line", text: lineEnd + comment };
}

/** The offsets of characters that only look like the ASCII ones. */
export function findPasted(text: string, { mayBeProse }: { mayBeProse: boolean }): number[] {
  if (!/[\u00a0-\uffff]/.test(text)) return [];
  const unquoted = blank(text, STRING);
  const visible = (mayBeProse ? blank(unquoted, PROSE) : unquoted).matchAll(TYPOGRAPHIC);
  return [...unquoted.matchAll(INVISIBLE), ...visible].map(({ index }) => index);
}

export function aboutPasted(text: string, at: number): Finding {
  const character = text.charAt(at);
  const [, what = "an invisible character", plain = ""] = LOOKALIKES.find(([each]) => each.test(character)) ?? [];
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  const cure = plain === "" ? "Delete it" : `Type a plain ${plain.trim() || "space"}`;
  // Before an option, one dash may stand for two hyphens.
  const isAmbiguous = plain === "-" && /^\s.[a-z]{2}/i.test(` ${text}`.slice(at, at + 4));
  return {
    span: span(at, at + 1),
    message: `This is ${what} (U+${code}), which HTCondor keeps in the value. ${cure}.`,
    fix: isAmbiguous ? undefined : { title: cure, text: plain },
  };
}

function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => "_".repeat(found.length));
}
