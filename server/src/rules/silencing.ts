/**
 * `# poolkeeper-ignore CODE, CODE` silences rules for the statement below it, and `# poolkeeper-ignore-file CODE` for
 * the whole file. They have lines of their own, since to HTCondor a comment after a value is part of the value.
 */
import { parseMacroFile } from "../macro/parser";
import { flatten, type Statement } from "../macro/statements";
import type { Source } from "../text/source";
import { type Span, touches } from "../text/span";

interface Silence extends Span {
  readonly codes: readonly string[];
}

const COMMENT = /^[ \t]*#[ \t]*poolkeeper-ignore(-file)?:?[ \t]+(.*)/gm;
const silences = new WeakMap<Source, readonly Silence[]>();

export function isSilenced(code: string, source: Source, offset: number): boolean {
  const found = silences.get(source) ?? findSilences(source);
  silences.set(source, found);
  return found.some((silence) => touches(silence, offset) && silence.codes.includes(code));
}

/** The comment that silences a rule at an offset, and where it goes: above the statement, never inside it. */
export function silencingEdit(code: string, source: Source, offset: number): { offset: number; text: string } {
  const { text } = source;
  const start = stretchesOf(source).find((stretch) => touches(stretch, offset))?.start ?? offset;
  const lineStart = text.slice(0, start).lastIndexOf("\n") + 1;
  const [indent] = /^[ \t]*/.exec(text.slice(lineStart)) ?? [];
  return {
    offset: lineStart,
    text: `${indent ?? ""}# poolkeeper-ignore ${code}${text.includes("\r\n") ? "\r\n" : "\n"}`,
  };
}

function findSilences(source: Source): Silence[] {
  const comments = [...source.text.matchAll(COMMENT)];
  const stretches = comments.length > 0 ? stretchesOf(source) : [];
  return comments.flatMap(({ 1: wholeFile, 2: list = "", index }) => {
    const codes = list.split(/[\s,]+/);
    const below = wholeFile ? { start: 0, end: source.text.length } : stretches.find(({ end }) => end > index);
    return below ? { start: below.start, end: below.end, codes } : [];
  });
}

/** Each statement, in order. Of an `if`, only its lines with conditions. */
function stretchesOf(source: Source): Span[] {
  const own = (statement: Statement): Span[] =>
    statement.kind === "if"
      ? statement.branches.flatMap(({ condition }, index) => {
          const where = condition?.locate();
          return where ? { start: index === 0 ? statement.start : where.start, end: where.end } : [];
        })
      : [statement];
  return flatten(parseMacroFile(source).statements)
    .flatMap(own)
    .sort((a, b) => a.start - b.start);
}
