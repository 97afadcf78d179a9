/** Joins physical lines into logical ones, as HTCondor does for configuration and submit files alike. */
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { Traced } from "../text/traced";

export interface Line extends Span {
  /** Trimmed, with continuations joined. */
  readonly content: Traced;
}

/** Yields every line but comments and, unless they are asked for, blank ones. */
export function* logicalLines(source: Source, withBlanks = false): Generator<Line, void> {
  const { text } = source;
  let pieces: Traced[] = [];
  let start = 0;
  for (let next = 0; next < text.length;) {
    const lineEnd = text.indexOf("\n", next);
    let from = next;
    let to = lineEnd < 0 ? text.length : lineEnd;
    next = to + 1;
    while (from < to && isSpace(text.charCodeAt(from))) from++;
    // HTCondor trims a line, and looks for its backslash, only when it meets the line's end.
    while (lineEnd >= 0 && to > from && isSpace(text.charCodeAt(to - 1))) to--;

    const isComment = text[from] === "#";
    if (pieces.length === 0) {
      if (isComment || (from === to && !withBlanks)) continue;
      start = from;
    } else if (isComment) {
      // Inside a continuation HTCondor drops a comment but for its last character, which it takes to be a backslash.
      from = to - 1;
    }
    const continues = lineEnd >= 0 && to > from && text[to - 1] === "\\";
    pieces.push(Traced.typed(source, from, continues ? to - 1 : to));
    if (continues && next < text.length) continue;

    const content = Traced.join(pieces);
    pieces = [];
    if ((withBlanks || content.text !== "") && !content.text.startsWith("#")) yield { start, end: to, content };
  }
}

/** C's `isspace`. A no-break space is not one. */
function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}
