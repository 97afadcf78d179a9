/** Reads an ad file for the editor and the checker: with spans, past any fault, and one ad at a time. */
import type { Release } from "../../catalog/release";
import type { Source } from "../../text/source";
import { BracketedReader } from "./bracketed-form";
import { type Form, isOpen, type Part, type WrittenAd } from "./model";
import { readOldForm, startOfLine, startOfOldAd } from "./old-form";
import { ValueParser } from "./value";

/** Work on a whole file stops after this many characters, so that no edit to a dump holds up the editor. */
export const MOST_READ = 2_000_000;
/** It also stops after this many ads, which a dump of a few attributes reaches first. */
export const MOST_ADS = 5000;
/** How far from an offset its ad may reach, either way. A real ad is a few hundredths of this. */
const REACH = 500_000;

const TRIVIA = /^(?:\s+|(?:#|\/\/).*|\/\*[^]*?\*\/)*/;
const JSON_START = /^(?:\[\s*\{|\{\s*"|\[\s*\]\s*$)/;
const ENOUGH_TO_TELL = 65_536;

function formOf(text: string): Form {
  const head = text.slice(0, ENOUGH_TO_TELL);
  const rest = head.replace(TRIVIA, "");
  if (JSON_START.test(rest)) return "json";
  // A file of comments alone is in the form that has such comments.
  return (rest === "" ? /^\s*\//.test(head) : /^[[{]/.test(rest)) ? "bracketed" : "old";
}

export function partsOf(text: string, release: Release, from = 0): Generator<Part> {
  const parser = new ValueParser(formOf(text), release);
  return parser.form === "old" ? readOldForm(text, from, parser) : new BracketedReader(text, from, parser).parts();
}

/** As much of a file as is worked on whole. */
interface Beginning {
  /** The file itself, or else a copy of no more than `MOST_READ`. Offsets and lines are the same in both. */
  readonly source: Source;
  readonly parts: readonly Part[];
}

export function beginningOf(source: Source, release: Release): Beginning {
  const text = source.text.slice(0, MOST_READ);
  const parts: Part[] = [];
  for (const part of partsOf(text, release)) if (parts.push(part) > MOST_ADS) break;
  if (text.length === source.text.length && parts.length <= MOST_ADS) return { source, parts };
  // The last ad is one too many, or may be cut in two.
  return { source: { ...source, text }, parts: parts.filter(({ ad }) => ad).slice(0, -1) };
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
