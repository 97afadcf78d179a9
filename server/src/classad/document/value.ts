import type { Release } from "../../catalog/release";
import type { Finding } from "../../text/finding";
import { type Span, span } from "../../text/span";
import type { Expr } from "../ast";
import { parseJson } from "../json-parser";
import { type ParsedExpression, parseExpression } from "../parser";
import type { Form } from "./model";

const [JSON_OPENER, JSON_CLOSER] = ['"\\/Expr(', ')\\/"'];
const JSON_CHARACTER = /\\u[\da-f]{4}|\\?[^]/gi;
const VALUES_KEPT = 20_000;

/** Parses the values of one file. Most recur from ad to ad, and are parsed once. */
export class ValueParser {
  private readonly known = new Map<string, ParsedExpression>();

  constructor(
    readonly form: Form,
    private readonly release: Release,
  ) {}

  parse(written: string): ParsedExpression {
    let parsed = this.known.get(written);
    if (!parsed) {
      if (this.known.size >= VALUES_KEPT) this.known.clear();
      this.known.set(written, (parsed = this.parseAnew(written)));
    }
    return parsed;
  }

  private parseAnew(written: string): ParsedExpression {
    const { form, release } = this;
    if (form === "json") return parseJson(written, release);
    return parseExpression(written, { syntax: form === "old" ? "old" : "new", release });
  }
}

/** What stands after an attribute's name. It is parsed only when asked for, so passing over an ad is cheap. */
export class WrittenValue implements Span {
  readonly end: number;
  private result: ParsedExpression | undefined;
  private jsonOffsets: number[] | undefined;

  constructor(
    readonly start: number,
    readonly written: string,
    private readonly parser: ValueParser,
  ) {
    this.end = start + written.length;
  }

  /** `missing`, if it does not parse. */
  get expr(): Expr {
    const { expr, findings } = this.parsed;
    return findings.length === 0 ? expr : { kind: "missing", start: 0, end: 0 };
  }

  /** The first, since the rest are mostly its echoes. */
  get fault(): Finding | undefined {
    const [first] = this.parsed.findings;
    return first && { ...first, span: span(this.start + first.span.start, this.start + first.span.end) };
  }

  /** The ClassAd text that the spans in `expr` count in. Plain JSON has none. */
  get text(): string | undefined {
    if (this.parser.form !== "json") return this.written;
    const body = this.jsonBody;
    return body === undefined || this.fault ? undefined : String(JSON.parse(`"${body}"`));
  }

  /** Moves a finding about `text` to the file. */
  place(finding: Finding): Finding {
    const { fix } = finding;
    const moved = { ...finding, span: this.spanInFile(finding.span) };
    if (!fix || this.jsonBody === undefined) return moved;
    return { ...moved, fix: { ...fix, text: JSON.stringify(fix.text).slice(1, -1) } };
  }

  /** Where a stretch of `text` is written. */
  spanInFile({ start, end }: Span): Span {
    return span(this.offsetOf(start), this.offsetOf(end));
  }

  private offsetOf(index: number): number {
    const body = this.jsonBody;
    if (body === undefined) return this.start + index;
    this.jsonOffsets ??= Array.from(body.matchAll(JSON_CHARACTER), (character) => character.index);
    return this.start + JSON_OPENER.length + (this.jsonOffsets[index] ?? body.length);
  }

  /** An expression as JSON holds it, with its escapes. */
  private get jsonBody(): string | undefined {
    const { written } = this;
    const isExpression =
      this.parser.form === "json" && written.startsWith(JSON_OPENER) && written.endsWith(JSON_CLOSER);
    return isExpression ? written.slice(JSON_OPENER.length, -JSON_CLOSER.length) : undefined;
  }

  private get parsed(): ParsedExpression {
    return (this.result ??= this.parser.parse(this.written));
  }
}
