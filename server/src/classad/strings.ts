/** String literals, read and written. Single quotes work like double ones, but make an attribute's name. */
import { fromByteString, toByteString } from "../text/bytes";

/**
 * In old syntax (configuration, submit files, `-long` output) a backslash is itself, except before a quote.
 * In new syntax (bracketed ads, expressions inside JSON) it escapes as in C.
 */
export type Syntax = "old" | "new";

export interface ScannedString {
  readonly end: number;
  readonly value: string;
  readonly fault?: string;
}

const CONTROL_ESCAPES = new Map(Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }));
const ESCAPE_LETTERS = new Map([...CONTROL_ESCAPES].map(([letter, character]) => [character, letter]));
const SPACES = /[ \t-\r]*/y;

/** Reads the literal whose opening quote is at `start`. */
export function scanString(text: string, start: number, syntax: Syntax): ScannedString {
  const quote = text.charAt(start);
  const scanned = syntax === "old" ? scanOld(text, start, quote) : scanNew(text, start, quote);
  if (!scanned) {
    const lineEnd = text.indexOf("\n", start);
    return { end: lineEnd < 0 ? text.length : lineEnd, value: "", fault: `This string is never closed: add ${quote}.` };
  }
  return scanned.value.includes("\0") ? { ...scanned, fault: "A string cannot hold a zero byte." } : scanned;
}

function scanOld(text: string, start: number, quote: string): ScannedString | undefined {
  for (let at = text.indexOf(quote, start + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
    // `"C:\dir\"` is whole: at the end of a line, a backslash does not escape the quote.
    if (text[at - 1] !== "\\" || at + 1 === text.length || text[at + 1] === "\n") {
      return { end: at + 1, value: text.slice(start + 1, at).replaceAll(`\\${quote}`, quote) };
    }
  }
  return undefined;
}

function scanNew(text: string, start: number, quote: string): ScannedString | undefined {
  let body = "";
  let from = start + 1;
  for (let at = from; at < text.length; at++) {
    if (text[at] === "\\") {
      at++;
    } else if (text[at] === quote) {
      body += text.slice(from, at);
      SPACES.lastIndex = at + 1;
      SPACES.test(text);
      if (text[SPACES.lastIndex] !== quote) return { end: at + 1, value: unescape(body) };
      // Literals that stand side by side are one.
      at = SPACES.lastIndex;
      from = at + 1;
    }
  }
  return undefined;
}

function unescape(body: string): string {
  if (!body.includes("\\")) return body;
  const bytes = toByteString(body).replace(/\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))/gs, (_, octal?: string, other = "") =>
    octal ? String.fromCharCode(parseInt(octal, 8)) : (CONTROL_ESCAPES.get(String(other)) ?? String(other)),
  );
  return fromByteString(bytes);
}

/** Writes text as a literal. Old syntax cannot say everything: see `fitsOldSyntax`. */
export function writeString(text: string, syntax: Syntax, quote: '"' | "'"): string {
  const escaped = syntax === "old" ? text : text.replace(/[\\\p{Cc}\udc80-\udcff]/gu, escapeCharacter);
  return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
}

function escapeCharacter(character: string): string {
  const letter = character === "\\" ? character : ESCAPE_LETTERS.get(character);
  return letter ? `\\${letter}` : octalEscapes(character);
}

export function octalEscapes(text: string): string {
  return toByteString(text).replace(/./gs, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
}

/** A line break would end the attribute, and a final backslash would swallow the closing quote. */
export function fitsOldSyntax(text: string): boolean {
  return !/[\0\r\n]|\\$/.test(text);
}
