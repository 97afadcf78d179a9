/** PCRE's pattern syntax. */
import { type ByteSet, complement, inEitherCase, range, setOf } from "./byte-sets";
import { bracketClass, escapedBytes } from "./classes";
import { type Anchor, Cursor, InvalidPattern, type Node, unsupported } from "./syntax";

export interface ParsedPattern {
  readonly root: Node;
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
}

const MAX_NESTING = 250;
const MAX_COUNT = 65_535;
const QUANTIFIER = /([*+?])|\{[ \t]*(?=\d|,[ \t]*\d)(\d*)[ \t]*(?:(,)[ \t]*(?:(\d+)[ \t]*)?)?\}/y;
const ESCAPED_ANCHORS = new Map<string, Anchor>([
  ["A", "start"],
  ["z", "end"],
  ["Z", "endOrFinalNewline"],
  ["b", "boundary"],
  ["B", "inside"],
  ["G", "resume"],
]);

/** Throws `InvalidPattern`. `flags` has any of the letters that `(?imsx)` takes. */
export function parsePattern(bytes: string, flags: string): ParsedPattern {
  return new Parser(new Cursor(withoutQuoting(bytes)), flags).parse();
}

/** Rewrites `\Q...\E` as escapes, so that nothing else need know of it. */
function withoutQuoting(pattern: string): string {
  const escape = (byte: string) => `\\x{${byte.charCodeAt(0).toString(16)}}`;
  return pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted?: string) =>
    quoted === undefined && whole !== "\\E" ? whole : (quoted ?? "").replace(/./gs, escape),
  );
}

/** `[[:<:]]` is `\b(?=\w)`, and `[[:>:]]` is `\b(?<=\w)`. */
function besideWord(behind: boolean): Node {
  return { kind: "look", behind, negated: false, body: { kind: "byte", set: setOf(/\w/) } };
}

class Parser {
  private groupCount = 0;
  private depth = 0;
  private readonly groupNames = new Map<string, number>();

  constructor(
    private readonly cursor: Cursor,
    private flags: string,
  ) {}

  parse(): ParsedPattern {
    const root = this.choice();
    if (!this.cursor.done) throw new InvalidPattern();
    return { root, groupCount: this.groupCount, groupNames: this.groupNames };
  }

  private choice(): Node {
    const options = [this.sequence()];
    while (this.cursor.accept("|")) options.push(this.sequence());
    return options.length === 1 && options[0] ? options[0] : { kind: "choice", options };
  }

  private sequence(): Node {
    const { cursor } = this;
    const items: Node[] = [];
    this.skipComments();
    while (!cursor.done && !cursor.sees("|") && !cursor.sees(")")) {
      const [, edge] = cursor.take(/\[\[:([<>]):\]\]/y) ?? [];
      if (edge) items.push({ kind: "anchor", anchor: "boundary" }, this.repeated(besideWord(edge === ">")));
      else if (!this.takeFlags(")")) items.push(this.repeated(this.atom()));
      this.skipComments();
    }
    return { kind: "sequence", items };
  }

  private repeated(body: Node): Node {
    this.skipComments();
    const [quantifier, sign, least, comma, most] = this.cursor.take(QUANTIFIER) ?? [];
    if (!quantifier) return body;
    const min = sign ? Number(sign === "+") : Number(least);
    const max = sign === "?" ? 1 : most ? Number(most) : (sign ?? comma) ? Infinity : min;
    const tooMany = Math.max(min, Number(most ?? 0)) > MAX_COUNT;
    if (min > max || tooMany || body.kind === "anchor" || body.kind === "restart") throw new InvalidPattern();
    this.skipComments();
    if (this.cursor.accept("+")) return { kind: "atomic", body: { kind: "repeat", body, min, max, lazy: false } };
    return { kind: "repeat", body, min, max, lazy: this.cursor.accept("?") !== this.has("U") };
  }

  private atom(): Node {
    const { cursor } = this;
    if (cursor.take(QUANTIFIER)) throw new InvalidPattern();
    const character = cursor.next();
    switch (character) {
      case "(":
        return this.group();
      case "[":
        return { kind: "byte", set: bracketClass(cursor, this.has("i")) };
      case ".":
        return this.byte(this.has("s") ? range(0, 255) : complement(range(10)));
      case "^":
        return { kind: "anchor", anchor: this.has("m") ? "lineStart" : "start" };
      case "$":
        return { kind: "anchor", anchor: this.has("m") ? "lineEnd" : "endOrFinalNewline" };
      case "\\":
        return this.escape();
      default:
        return this.byte(character.charCodeAt(0));
    }
  }

  private escape(): Node {
    const { cursor } = this;
    const anchor = ESCAPED_ANCHORS.get(cursor.take(/[AzZbBG]/y)?.[0] ?? "");
    if (anchor) return { kind: "anchor", anchor };
    if (cursor.accept("K")) return { kind: "restart" };
    if (cursor.take(/N(?!\{(?!\d+,?\}|\d*,\d+\}))/y)) return this.byte(complement(range(10)));
    if (cursor.accept("R")) {
      const crlf: Node = { kind: "sequence", items: [this.byte(13), this.byte(10)] };
      return { kind: "atomic", body: { kind: "choice", options: [crlf, this.byte(setOf(/[\n-\r\x85]/))] } };
    }
    if (cursor.take(/[XC]|g[<']/y)) unsupported("\\X, \\C or a subroutine call");
    return this.backreference() ?? this.byte(escapedBytes(cursor, this.has("i")));
  }

  private backreference(): Node | undefined {
    const start = this.cursor.at;
    const [whole, ...forms] = this.cursor.take(/([1-9]\d*)|g(-?\d+)|[gk]\{(-?\w+)\}|k<(\w+)>|k'(\w+)'/y) ?? [];
    const target = forms.find(Boolean);
    if (!whole || !target) return undefined;
    const number = Number(target);
    // `\12` is octal, unless that many groups have begun.
    if (/^[1-7]\d/.test(whole) && number > this.groupCount) {
      this.cursor.at = start;
      return undefined;
    }
    const group = Number.isNaN(number) ? target : number < 0 ? this.groupCount + 1 + number : number;
    return { kind: "backreference", group, caseless: this.has("i") };
  }

  private group(): Node {
    const { cursor } = this;
    const [, named] = cursor.take(/\?P=(\w+)\)/y) ?? [];
    if (named) return { kind: "backreference", group: named, caseless: this.has("i") };
    if (cursor.take(/\*(?:[A-Z]|[a-z_]{3,}:)|\?(?:[(|&RC]|P>|[-+]?\d)/y))
      unsupported("recursion, a condition, (?| or a (*VERB)");
    if (++this.depth > MAX_NESTING) throw new InvalidPattern();

    const outerFlags = this.flags;
    const wrap = this.groupKind();
    const body = this.choice();
    if (!cursor.accept(")")) throw new InvalidPattern();
    this.flags = outerFlags;
    this.depth--;
    return wrap(body);
  }

  private groupKind(): (body: Node) => Node {
    const { cursor } = this;
    const [look, behind, sense] = cursor.take(/\?(<?)([=!])/y) ?? [];
    if (look) return (body) => ({ kind: "look", behind: behind === "<", negated: sense === "!", body });
    if (cursor.accept("?>")) return (body) => ({ kind: "atomic", body });
    const name = cursor
      .take(/\?(?:P?<([A-Za-z_]\w*)>|'([A-Za-z_]\w*)')/y)
      ?.slice(1)
      .find(Boolean);
    if (name === undefined && (this.takeFlags(":") || this.has("n")))
      return (body) => ({ kind: "sequence", items: [body] });

    const group = ++this.groupCount;
    if (name !== undefined) {
      if (this.groupNames.has(name)) throw new InvalidPattern();
      this.groupNames.set(name, group);
    }
    return (body) => ({ kind: "capture", group, body });
  }

  /** Reads a whole `(?i-s)`, or the `?i-s:` that opens a group. */
  private takeFlags(closer: ")" | ":"): boolean {
    const token =
      closer === ")" ? /\(\?(\^?)([imsxnJU]*)(?:-([imsxnJU]*))?\)/y : /\?(\^?)([imsxnJU]*)(?:-([imsxnJU]*))?:/y;
    const [whole, reset, on = "", off = ""] = this.cursor.take(token) ?? [];
    if (whole === undefined) return false;
    if (/J|xx/.test(on)) unsupported("(?J) or (?xx)");
    this.flags = [...new Set((reset ? "" : this.flags) + on)].filter((flag) => !off.includes(flag)).join("");
    return true;
  }

  private skipComments(): void {
    this.cursor.take(this.has("x") ? /(?:[ \t-\r\x85]|#.*|\(\?#[^)]*\))*/y : /(?:\(\?#[^)]*\))*/y);
  }

  private byte(bytes: number | ByteSet): Node {
    if (typeof bytes !== "number") return { kind: "byte", set: bytes };
    return { kind: "byte", set: this.has("i") ? inEitherCase(range(bytes)) : range(bytes) };
  }

  private has(flag: string): boolean {
    return this.flags.includes(flag);
  }
}
