/** Finds text in a typed value that was not meant to be part of it. */
import type { Finding, Fix } from "../text/finding";
import { INVISIBLE, lookalikeOf } from "../text/lookalikes";
import type { Source } from "../text/source";
import { type Span, span } from "../text/span";

/** One that is never closed runs to the end, which keeps the search linear. */
const STRING = /"(?:[^"\\]|\\.)*"?/g;
const TYPOGRAPHIC = /[\u2010-\u2015\u2018-\u201f\u2212\uff0c]/g;
/** An apostrophe in a word, or a dash between words. */
const PROSE = /(?<=\p{L})\u2019(?=\p{L})|(?<= )[\u2013\u2014](?= )/gu;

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
  const { name, fix } = lookalikeOf(text.charAt(at));
  // Before an option, one dash may stand for two hyphens.
  const isAmbiguous = fix.text === "-" && /^\s.[a-z]{2}/i.test(` ${text}`.slice(at, at + 4));
  return {
    span: span(at, at + 1),
    message: `This is ${name}, which HTCondor keeps in the value. ${fix.title}.`,
    fix: isAmbiguous ? undefined : fix,
  };
}

function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => "_".repeat(found.length));
}
