/** Finds text in a typed value that was not meant to be part of it. Expressions have rules of their own for this. */
import { type Span, span } from "../../../text/span";
import type { Assignment } from "../subject";

/** One that is never closed runs to the end, which keeps the search linear. */
const STRING = /"(?:[^"\\]|\\.)*"?/g;
const INVISIBLE = /[\u00a0\u00ad\u2000-\u200f\u202f\u2060\u3000\ufeff]/g;
const TYPOGRAPHIC = /[\u2010-\u2015\u2018-\u201f\u2212\uff0c]/g;
/** An apostrophe in a word, or a dash between words. */
const PROSE = /(?<=\p{L})\u2019(?=\p{L})|(?<= )[\u2013\u2014](?= )/gu;

/** From the `#` to the end. */
export function commentIn(assignment: Assignment): Span | undefined {
  const { operator, value } = assignment.definition.statement;
  if (operator === "@=" || !value.text.includes("#") || isClassAd(assignment)) return undefined;
  const start = blank(value.text, STRING).search(/(?<=^|[\s,])#/);
  return start < 0 ? undefined : span(start, value.text.length);
}

/** The offsets of characters that only look like the ASCII ones. */
export function pastedIn(assignment: Assignment): number[] {
  const { text } = assignment.definition.statement.value;
  if (!/[\u00a0-\uffff]/.test(text) || isClassAd(assignment)) return [];
  const unquoted = blank(text, STRING);
  const mayBeProse = (assignment.knob?.type ?? "string") === "string";
  const visible = (mayBeProse ? blank(unquoted, PROSE) : unquoted).matchAll(TYPOGRAPHIC);
  return [...unquoted.matchAll(INVISIBLE), ...visible].map(({ index }) => index);
}

/** Whether a daemon exits when the value has anything in it but a number or a boolean. */
export function isStrict({ knob }: Assignment): boolean {
  return knob?.enforced !== undefined && knob.removed === undefined;
}

function isClassAd({ knob }: Assignment): boolean {
  return knob?.type === "expression" || knob?.type === "transform";
}

function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => "_".repeat(found.length));
}
