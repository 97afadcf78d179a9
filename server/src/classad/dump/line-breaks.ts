/** `-long` prints a string's line breaks as they are, and `condor_drain -reason` lets them into a slot's ad. */
import type { Buffer } from "node:buffer";

const QUOTE = 34;
const BACKSLASH = 92;
/** How far the end of a string is looked for. */
const LONGEST = 1 << 16;
const BARE_QUOTE = /(?<!\\)"/g;
const LINE_END = /\r?\n/y;

/** Whether the value begins a string that its line does not plainly close. */
export function mayGoOn(bytes: Buffer, start: number, end: number): boolean {
  return bytes[start] === QUOTE && (bytes[end - 1] !== QUOTE || bytes[end - 2] === BACKSLASH || end - start === 1);
}

/** The end of the line on which that string closes, else `end`. Nothing, if it takes more input to tell. */
export function endOfString(bytes: Buffer, start: number, end: number, final: boolean): number | undefined {
  if (bareQuoteIn(bytes.toString("latin1", start, end)) !== undefined) return end;
  const text = bytes.toString("latin1", start, start + LONGEST);
  const quote = bareQuoteIn(text);
  const more = !final && text.length < LONGEST;
  if (more && (quote === undefined || !text.includes("\n", quote))) return undefined;
  LINE_END.lastIndex = (quote ?? 0) + 1;
  if (quote !== undefined && LINE_END.test(text)) return start + LINE_END.lastIndex - 1;
  // That quote opens another string. So this one ends in a backslash, or is never closed.
  const closer = [...text.slice(0, quote).matchAll(/\\"\r?\n/g)].at(-1);
  return closer ? start + closer.index + closer[0].length - 1 : end;
}

/** The first after the one that opens the text. */
function bareQuoteIn(text: string): number | undefined {
  BARE_QUOTE.lastIndex = 1;
  return BARE_QUOTE.exec(text)?.index;
}
