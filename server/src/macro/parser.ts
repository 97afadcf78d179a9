/** The line grammar that configuration and submit files share. */
import type { Finding } from "../text/finding";
import type { Source } from "../text/source";
import { type Span, span } from "../text/span";
import { Traced } from "../text/traced";
import { type Line, logicalLines } from "./lines";
import type { Statement } from "./statements";

export interface MacroFile {
  readonly source: Source;
  readonly statements: readonly Statement[];
  /** Faults in the file's blocks. HTCondor refuses a file that has any. */
  readonly findings: readonly Finding[];
}

/** A language with commands of its own, such as `queue`. In it, only `NAME = value` and `NAME @=tag` assign. */
export interface Dialect {
  /** Whether the lines that follow are items, up to one that begins with `)`. */
  opensList(line: Traced): boolean;
}

interface OpenIf {
  readonly line: Line;
  readonly branches: { condition?: Traced; body: Statement[] }[];
}

const MAX_IF_DEPTH = 63;
const CONDITIONAL = /^:?(if|elif|else|endif)(?:[ \t-\r]+|$)/i;
/** A name, any further words, and the operator. An `@` that touches the name is part of it. */
const HEAD = /^([^ \t-\r=:]*)(?:([ \t-\r][^=:@]*)(@=|[=:])|([=:]))[ \t-\r]*/;
const NEWLINE = Traced.computed("\n");

/** Never throws. */
export function parseMacroFile(source: Source, dialect?: Dialect): MacroFile {
  return new Parser(source, dialect).parse();
}

class Parser {
  private readonly lines: Iterator<Line, void>;
  private readonly statements: Statement[] = [];
  private readonly findings: Finding[] = [];
  private readonly open: OpenIf[] = [];

  constructor(
    private readonly source: Source,
    private readonly dialect?: Dialect,
  ) {
    this.lines = logicalLines(source, true);
  }

  parse(): MacroFile {
    for (let line = this.nextLine(); line; line = this.nextLine()) {
      const [head, keyword] = CONDITIONAL.exec(line.content.text) ?? [];
      if (head && keyword) this.conditional(line, keyword.toLowerCase(), line.content.slice(head.length));
      else this.add(this.statement(line));
    }
    for (let unclosed = this.open.at(-1); unclosed; unclosed = this.open.at(-1)) {
      this.report(unclosed.line, "This if is never closed: add endif.");
      this.closeIf(this.source.text.length);
    }
    this.checkLastLine();
    return { source: this.source, statements: this.statements, findings: this.findings };
  }

  private checkLastLine(): void {
    const { text } = this.source;
    const start = text.lastIndexOf("\n") + 1;
    const continued = /\\\s*$/.test(text.slice(text.lastIndexOf("\n", start - 2) + 1, start));
    if (continued || !/^[ \t]+\S/.test(text.slice(start))) return;
    this.report(span(start, text.length), "HTCondor cannot read an indented last line that has no line end. Add one.");
  }

  private conditional(line: Line, keyword: string, condition: Traced): void {
    const innermost = this.open.at(-1);
    if (keyword === "if") {
      if (this.open.length < MAX_IF_DEPTH) this.open.push({ line, branches: [{ condition, body: [] }] });
      else this.report(line, `HTCondor nests if at most ${MAX_IF_DEPTH} deep.`);
    } else if (!innermost) {
      this.report(line, `This ${keyword} has no if before it.`);
    } else if (keyword === "endif") {
      this.closeIf(line.end);
    } else {
      if (!innermost.branches.at(-1)?.condition)
        this.report(line, `${keyword} cannot follow else. Is an endif missing?`);
      innermost.branches.push(keyword === "elif" ? { condition, body: [] } : { body: [] });
    }
  }

  private closeIf(end: number): void {
    const closed = this.open.pop();
    if (closed) this.add({ kind: "if", start: closed.line.start, end, branches: closed.branches });
  }

  private statement(line: Line): Statement {
    const { start, end, content } = line;
    // Files for very old releases hid conditional lines from them behind a colon.
    if (this.open.length > 0 && /^:\w/.test(content.text))
      return this.statement({ ...line, content: content.slice(1) });

    const [head, word = "", between = "", spaced, touching] = HEAD.exec(content.text) ?? [];
    if (head === undefined) return this.other(line);
    const operator = spaced ?? touching;
    if (this.dialect && operator !== ":" && between.trim() !== "") return this.other(line);
    const name = content.slice(0, word.length);
    const value = content.slice(head.length);
    if (operator === "@=") return this.block(line, name, value.text);
    if (operator === "=") return { kind: "assignment", start, end, name, operator, value };

    const wordsStart = word.length + between.length - between.trimStart().length;
    const words = content.slice(wordsStart, wordsStart + between.trim().length);
    const keyword = word.replace(/^@/, "").toLowerCase();
    if (keyword === "use") return { kind: "use", start, end, category: words, templates: value };
    if (keyword === "include") return { kind: "include", start, end, options: words, target: value };
    if (keyword === "error" || keyword === "warning")
      return { kind: "message", start, end, level: keyword, text: value };
    return this.dialect ? this.other(line) : { kind: "assignment", start, end, name, operator: ":", value };
  }

  private other(first: Line): Statement {
    if (!this.dialect?.opensList(first.content)) return { kind: "other", ...first };
    const items: Traced[] = [];
    // Even a blank line is an item.
    let line = this.nextLineOrBlank();
    for (; line && !line.content.text.startsWith(")"); line = this.nextLineOrBlank()) items.push(line.content);
    if (!line) this.report(first, "This list is never closed: end it with a ) on a line of its own.");
    return { kind: "other", ...first, end: line?.end ?? this.source.text.length, items };
  }

  private block(first: Line, name: Traced, tag: string): Statement {
    const pieces: Traced[] = [];
    let line = this.nextLine();
    for (; line && line.content.text !== `@${tag}`; line = this.nextLine()) pieces.push(NEWLINE, line.content);
    if (!line) this.report(first, `This block is never closed: end it with a line @${tag}`);
    const end = line?.end ?? this.source.text.length;
    return { kind: "assignment", start: first.start, end, name, operator: "@=", value: Traced.join(pieces.slice(1)) };
  }

  private nextLine(): Line | undefined {
    let line = this.nextLineOrBlank();
    while (line?.content.text === "") line = this.nextLineOrBlank();
    return line;
  }

  private nextLineOrBlank(): Line | undefined {
    const next = this.lines.next();
    return next.done ? undefined : next.value;
  }

  private add(statement: Statement): void {
    (this.open.at(-1)?.branches.at(-1)?.body ?? this.statements).push(statement);
  }

  private report(where: Span, message: string): void {
    this.findings.push({ span: span(where.start, where.end), message });
  }
}
