/** The inner loops of reading a dump. */
import { NEWLINE } from "./format";

const ZERO = 48;
const MOST_DIGITS = 15;

/** There must be a newline before `limit`. */
export function endOfLine(view: DataView, from: number, limit: number): number {
  let at = from;
  for (; at + 4 <= limit; at += 4) {
    // Four bytes at once: a newline becomes a zero byte, and the first zero byte sets the lowest of these bits.
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    const zeros = (word - 0x01010101) & ~word & 0x80808080;
    if (zeros !== 0) return at + ((31 - Math.clz32(zeros & -zeros)) >> 3);
  }
  while (view.getUint8(at) !== NEWLINE) at++;
  return at;
}

/** `text` has one character a byte. */
export function spells(bytes: Uint8Array, start: number, end: number, text: string): boolean {
  if (end - start !== text.length) return false;
  for (let index = 0; index < text.length; index++) if (bytes[start + index] !== text.charCodeAt(index)) return false;
  return true;
}

/** Nothing, unless the bytes are a few digits with no zero before them. */
export function smallInteger(bytes: Uint8Array, start: number, end: number): number | undefined {
  if (end === start || end - start > MOST_DIGITS || (bytes[start] === ZERO && end - start > 1)) return undefined;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = (bytes[at] ?? 0) - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return value;
}
