/** Reads an ad file for the editor and the checker: with spans, past any fault, and one ad at a time. */
import type { Release } from "../../catalog/release";
import type { Source } from "../../text/source";
import { BracketedReader } from "./bracketed-form";
import { type Form, isOpen, type Part, type WrittenAd } from "./model";
import { readOldForm, startOfLine, startOfOldAd } from "./old-form";
import { ValueParser } from "./value";

/** Work on a whole file stops after this many characters, so that no edit to a dump holds up the editor. */
export const MOST_READ = 2_000_000;
/** How far from an offset its ad may reach, either way. A real ad is a few hundredths of this. */
const REACH = 500_000;

const TRIVIA = String.raw`(?:\s|(?:#|//).*(?:\n|\r|$)|/\*(?:[^*]|\*(?!/))*\*/)*`;
const JSON_START = new RegExp(String.raw`^${TRIVIA}(?:\[\s*\{|\{\s*"|\[\s*\]\s*$)`);
const BRACKETED_START = new RegExp(String.raw`^${TRIVIA}(?:[[{]|$(?<=//.*\s*|\*/\s*))`);
const ENOUGH_TO_TELL = 65_536;

export function formOf(text: string): Form {
  const head = text.slice(0, ENOUGH_TO_TELL);
  if (JSON_START.test(head)) return "json";
  return BRACKETED_START.test(head) ? "bracketed" : "old";
}

export function partsOf(text: string, release: Release, from = 0): Generator<Part> {
  const parser = new ValueParser(formOf(text), release);
  return parser.form === "old" ? readOldForm(text, from, parser) : new BracketedReader(text, from, parser).parts();
}

/** As much of a file as is worked on whole. */
export interface Beginning {
  /** The file itself, or a copy that ends early. Offsets and lines are the same in both. */
  readonly source: Source;
  readonly parts: readonly Part[];
}

export function beginningOf(source: Source, release: Release): Beginning {
  if (source.text.length <= MOST_READ) return { source, parts: [...partsOf(source.text, release)] };
  const text = source.text.slice(0, MOST_READ);
  // The last ad is cut in two, or else its list is.
  const parts = [...partsOf(text, release)].filter(({ ad }) => ad).slice(0, -1);
  return { source: { ...source, text }, parts };
}

/** The ad that `offset` is in. Only the text near it is read. */
export function adAt(text: string, offset: number, release: Release): WrittenAd | undefined {
  const near = text.slice(0, offset + REACH);
  const isOld = formOf(text) === "old";
  const from = isOld ? startOfOldAd(near, offset, offset - REACH) : startOfBracketedAd(near, offset, release);
  if (from === undefined) return undefined;
  for (const { ad } of partsOf(near, release, from)) {
    // The line below an ad in the old form is where its next attribute is typed.
    if (ad && isOld) return startOfLine(near, ad.start) <= offset ? ad : undefined;
    if (!ad || offset <= ad.start) break;
    if (offset < ad.end || (isOpen(ad) && near.slice(ad.end, offset).trim() === "")) return ad;
  }
  return undefined;
}

/**
 * Brackets cannot be counted backwards, since strings and comments hold them too. But a large file was written by a
 * program, which put between all its ads what it put between the first two.
 */
function startOfBracketedAd(text: string, offset: number, release: Release): number | undefined {
  if (offset <= REACH) return 0;
  const [first, second] = partsOf(text.slice(0, REACH), release);
  if (!first?.ad || !second?.ad) return undefined;
  const seam = text.slice(first.ad.end - 1, second.ad.start + 1);
  const found = text.slice(offset - REACH, offset).lastIndexOf(seam);
  return found < 0 ? undefined : offset - REACH + found + seam.length - 1;
}
