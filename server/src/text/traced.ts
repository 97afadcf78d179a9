import { lastAtOrBefore } from "./lines";
import type { Place, Source } from "./source";
import type { Span } from "./span";

export interface Origin extends Place {
  /** The place holds the very text that was asked about, so replacing one replaces the other. */
  readonly exact: boolean;
}

export interface Replacement extends Span {
  readonly by: Traced;
}

interface Part {
  readonly at: number;
  readonly content: Traced;
  /** The text that `content` stands in for, such as `$(MINUTE)`. */
  readonly replaced?: Traced;
}

type Trace = Readonly<
  | { kind: "typed"; source: Source; start: number }
  | { kind: "computed" }
  | { kind: "slice"; whole: Traced; start: number }
  | { kind: "join"; parts: readonly Part[] }
>;

/**
 * Text that remembers where each character was typed, through any cutting, joining and replacing.
 * It is how a fault that shows only after macro expansion is pinned to the line that caused it.
 */
export class Traced {
  private constructor(
    readonly text: string,
    private readonly trace: Trace,
  ) {}

  static typed(source: Source, start = 0, end = source.text.length): Traced {
    return new Traced(source.text.slice(start, end), { kind: "typed", source, start });
  }

  static computed(text: string): Traced {
    return new Traced(text, { kind: "computed" });
  }

  static join(pieces: readonly Traced[]): Traced {
    return pieces.length === 1 && pieces[0] ? pieces[0] : Traced.assemble(pieces.map((content) => ({ content })));
  }

  private static assemble(pieces: readonly Omit<Part, "at">[]): Traced {
    let text = "";
    const parts: Part[] = [];
    for (const { content, replaced } of pieces) {
      if (content.text === "") continue;
      parts.push({ at: text.length, content, replaced });
      text += content.text;
    }
    return new Traced(text, { kind: "join", parts });
  }

  slice(start: number, end = this.text.length): Traced {
    if (start === 0 && end === this.text.length) return this;
    return new Traced(this.text.slice(start, end), { kind: "slice", whole: this, start });
  }

  /** The replacements must be in order, and must not overlap. */
  replace(replacements: readonly Replacement[]): Traced {
    if (replacements.length === 0) return this;
    const pieces: Omit<Part, "at">[] = [];
    let at = 0;
    for (const { start, end, by } of replacements) {
      pieces.push({ content: this.slice(at, start) }, { content: by, replaced: this.slice(start, end) });
      at = end;
    }
    return Traced.assemble([...pieces, { content: this.slice(at) }]);
  }

  /** Where the user typed this stretch. For text that nobody typed, it is the reference that brought it in. */
  locate(span: Span = { start: 0, end: this.text.length }): Origin | undefined {
    let { start, end } = span;
    let { trace } = this;
    const references: Traced[] = [];
    let origin: Origin | undefined;
    // A loop, since a list that grew line by line is as deep as it is long.
    while (trace.kind === "slice" || trace.kind === "join") {
      if (trace.kind === "slice") {
        [start, end, trace] = [start + trace.start, end + trace.start, trace.whole.trace];
        continue;
      }
      const first = partAt(trace.parts, start);
      const last = partAt(trace.parts, Math.max(start, end - 1));
      if (!first || !last) break;
      if (first !== last) {
        origin = bridge(first, last, { start, end });
        break;
      }
      if (first.replaced) references.push(first.replaced);
      [start, end, trace] = [start - first.at, end - first.at, first.content.trace];
    }
    if (trace.kind === "typed" && !trace.source.builtIn) {
      return { source: trace.source, start: trace.start + start, end: trace.start + end, exact: true };
    }
    for (const reference of references.reverse()) origin ??= reference.locate();
    const place = origin ?? (trace.kind === "typed" ? trace.source.usedAt : undefined);
    return place && { ...place, exact: false };
  }
}

function partAt(parts: readonly Part[], offset: number): Part | undefined {
  return parts[lastAtOrBefore(parts, offset, (part) => part.at)];
}

/** The place of a stretch that begins in one part and ends in another. */
function bridge(first: Part, last: Part, { start, end }: Span): Origin | undefined {
  const from = (first.replaced ?? first.content.slice(start - first.at)).locate();
  const to = (last.replaced ?? last.content.slice(0, end - last.at)).locate();
  return from && to?.source === from.source && from.start <= to.end ? { ...from, end: to.end } : (from ?? to);
}
