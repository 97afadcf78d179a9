/** Sizes such as `2 GB`. Every unit is a power of 1024. */
import { type Finding, replaceWith } from "../text/finding";
import { span } from "../text/span";

export const KIB = 1024;
export const MIB = 1024 * KIB;

/** With neither `amount` nor `fault`, the text is no size, and condor_submit takes it for an expression. */
export interface ParsedSize {
  /** In the command's own unit, rounded up. */
  readonly amount?: number;
  /** Absent for a bare number. */
  readonly unit?: string;
  /** A number before a word that is no unit. The span counts from the text's start. */
  readonly fault?: Finding;
}

const UNITS = "KMGT";
/** Only three decimals count. */
const SIZE = /^\s*(?=[+-]?\.?\d)([+-]?\d*)(?:(\.\d{0,3})\d*)?\s*(?:([KMGT])B?)?\s*$/i;
const NUMBER_AND_WORD = /^(\s*\d+(?:\.\d*)?\s*)([a-z]+)\s*$/i;
const MEANT = /^(?:[KMGT]i?B?s?|(?:kilo|kibi|meg|mebi|gig|gibi|tera|tebi)[a-z]*)$/i;

/** `base` is the number of bytes in the command's own unit. */
export function parseSize(text: string, base: number): ParsedSize {
  const [matched, whole, decimals = "", letter] = SIZE.exec(text) ?? [];
  if (matched === undefined) return { fault: badUnit(text) };
  const unit = letter?.toUpperCase();
  const bytes = ((Number(whole) || 0) + Number(`0${decimals}`)) * (unit ? KIB ** (UNITS.indexOf(unit) + 1) : base);
  return { amount: Math.trunc(Math.trunc(bytes + base - 1) / base), unit };
}

function badUnit(text: string): Finding | undefined {
  const [, number = "", word] = NUMBER_AND_WORD.exec(text) ?? [];
  if (word === undefined) return undefined;
  return {
    span: span(number.length, number.length + word.length),
    message: `"${word}" is no unit. Write KB, MB, GB or TB, which are powers of 1024.`,
    ...(MEANT.test(word) && { fix: replaceWith(`${word.charAt(0).toUpperCase()}B`) }),
  };
}
