/**
 * Finds the ads and attributes of a bracketed or JSON file, and leaves each value to its parser. So a fault costs one
 * attribute, and never the rest of the ad or of the file.
 */
import { replaceWith } from "../../text/finding";
import { findInvisible, lookalikeAt } from "../../text/lookalikes";
import { type Span, span } from "../../text/span";
import { isReservedWord } from "../lexer";
import { BRACKETED, type Dialect, isComment, JSON_DIALECT } from "./dialects";
import { type Fault, isOpen, type Part, type WrittenAd, type WrittenAttribute } from "./model";
import { type ValueParser, WrittenValue } from "./value";

/** Reading goes on over a no-break space, which is reported. */
const SPACES = /\s*/y;
const ENDS_OPERAND = /^[\w"')\]}]/;

export class BracketedReader {
  private readonly dialect: Dialect;
  private readonly isJson: boolean;
  private readonly faults: Fault[] = [];

  constructor(
    private readonly text: string,
    private at: number,
    private readonly parser: ValueParser,
  ) {
    this.isJson = parser.form === "json";
    this.dialect = this.isJson ? JSON_DIALECT : BRACKETED;
  }

  /** The ads stand side by side, or in lists. */
  *parts(): Generator<Part> {
    const { opener, listOpener, listCloser } = this.dialect;
    let list: Span | undefined;
    for (let next = this.peek(); next !== ""; next = this.peek()) {
      if (next === opener) {
        const faults = this.takeFaults();
        const ad = this.ad();
        yield { ad, faults };
        // The list is then open too, for the same reason.
        if (isOpen(ad) && this.peek() === "") return;
      } else if (next === "," || next === (list ? listCloser : listOpener)) {
        if (next !== ",") list = list ? undefined : span(this.at, this.at + 1);
        this.at++;
      } else {
        this.passOver(`Expected ${opener} to begin an ad.`, (token) => token === opener);
      }
    }
    if (list) this.missCloser(list, "list of ads", listCloser);
    if (this.faults.length > 0) yield { faults: this.takeFaults() };
  }

  private ad(): WrittenAd {
    const { closer, separator, shape } = this.dialect;
    const start = this.at++;
    const attributes: WrittenAttribute[] = [];
    let unseparated: WrittenAttribute | undefined;
    let spare: number | undefined;
    let end = this.at;
    for (let next = this.peek(); next !== closer && next !== "" && !this.atAd(); next = this.peek()) {
      if (next === separator) {
        [unseparated, spare] = [undefined, this.at++];
      } else {
        const attribute = this.attribute();
        if (!attribute) this.passOver(`Expected ${shape}.`, (token) => this.resumesAd(token));
        else if (unseparated && !unseparated.value.fault) this.missSeparator(unseparated);
        if (attribute) attributes.push(attribute);
        [unseparated, spare] = [attribute, undefined];
      }
      end = this.at;
    }
    if (this.text[this.at] === closer) {
      if (this.isJson && spare !== undefined) this.refuseSpareComma(spare);
      end = ++this.at;
    } else {
      this.missCloser(span(start, start + 1), "ad", closer);
    }
    return { start, end, form: this.parser.form, attributes, faults: this.takeFaults() };
  }

  private attribute(): WrittenAttribute | undefined {
    const start = this.at;
    this.dialect.head.lastIndex = start;
    const [head, written] = this.dialect.head.exec(this.text) ?? [];
    if (head === undefined || written === undefined) return undefined;
    const name = { start, end: start + written.length, text: this.dialect.nameOf(written) };
    if (isReservedWord(written)) {
      const message = `${written} is a reserved word. As a name, it needs single quotes.`;
      this.faults.push({ kind: "syntax", span: name, message, fix: replaceWith(`'${written}'`) });
    }
    this.judgeSpaces(name.end);
    const afterHead = (this.at += head.length);
    const value = this.value();
    if (value.written !== "") this.judgeSpaces(afterHead);
    return { start, end: value.end, name, value };
  }

  /** A value also ends where the next attribute or ad plainly begins, whatever it has left open. */
  private value(): WrittenValue {
    const { opener, closer, separator } = this.dialect;
    let [start, end] = [this.at, this.at];
    let previous = "";
    let [depth, nestedAds] = [0, 0];
    for (let token = this.skipSpaces(); token !== ""; token = this.skipSpaces()) {
      if (nestedAds === 0) {
        if (token === closer || (token === separator && depth <= 0)) break;
        const mayEnd = previous === "" ? this.startsLine(end) : previous === separator || ENDS_OPERAND.test(previous);
        if (mayEnd && (this.atHead() || (previous !== "" && depth <= 0 && this.atAd()))) break;
      }
      this.at += token.length;
      if (isComment(token)) continue;
      if (token === opener || token === closer) nestedAds += token === opener ? 1 : -1;
      else if ("([{".includes(token)) depth++;
      else if (")]}".includes(token)) depth--;
      if (previous === "") start = this.at - token.length;
      if (token !== separator) end = this.at;
      previous = token;
    }
    this.at = end;
    return new WrittenValue(start, this.text.slice(start, end), this.parser);
  }

  private resumesAd(token: string): boolean {
    const { closer, separator } = this.dialect;
    return token === closer || token === separator || this.atHead();
  }

  /** Whether an ad with an attribute begins here. */
  private atAd(): boolean {
    return this.text[this.at] === this.dialect.opener && this.atHead(this.endOf(SPACES, this.at + 1));
  }

  private startsLine(previousEnd: number): boolean {
    return this.text.slice(previousEnd, this.at).includes("\n");
  }

  /** Reports the next token, and goes on to where reading can resume. */
  private passOver(message: string, resumes: (token: string) => boolean): void {
    const start = this.at;
    let end = (this.at += this.skipSpaces().length);
    this.faults.push({ kind: "syntax", ...(lookalikeAt(this.text, start) ?? { span: span(start, end), message }) });
    for (let token = this.skipSpaces(); token !== "" && !resumes(token); token = this.skipSpaces()) {
      end = this.at += token.length;
    }
    this.at = end;
  }

  /** The next token that is no comment, or "" at the end. */
  private peek(): string {
    for (;;) {
      this.judgeSpaces(this.at);
      const token = this.skipSpaces();
      if (!isComment(token)) return token;
      this.judgeComment(token, span(this.at, this.at + token.length));
      this.at += token.length;
    }
  }

  private judgeSpaces(at: number): void {
    const pasted = findInvisible(this.text.slice(at, this.endOf(SPACES, at)), at);
    if (pasted) this.faults.push({ ...pasted, kind: "syntax" });
  }

  private judgeComment(comment: string, where: Span): void {
    if (this.isJson) {
      const kind = comment.startsWith("#") ? "syntax" : "tolerated";
      this.faults.push({ kind, span: where, message: "JSON has no comments. Take this one out." });
    } else if (comment.startsWith("#")) {
      const message = "# does not start a comment among bracketed ads. Write // instead.";
      this.faults.push({
        kind: "hash-comment",
        span: span(where.start, where.start + 1),
        message,
        fix: replaceWith("//"),
      });
    } else if (comment.startsWith("/*") && !comment.endsWith("*/")) {
      this.faults.push({
        kind: "syntax",
        span: span(where.start, where.start + 2),
        message: "This comment is never closed: add */.",
      });
    }
  }

  private missSeparator({ name, end }: WrittenAttribute): void {
    const { separator } = this.dialect;
    this.faults.push({
      kind: "separator",
      span: span(end - 1, end),
      message: `Another attribute follows, so ${name.text} needs ${separator} after its value.`,
      fix: { title: `Add ${separator}`, text: this.text.charAt(end - 1) + separator },
    });
  }

  private missCloser(opener: Span, what: string, closer: string): void {
    this.faults.push({ kind: "unclosed", span: opener, message: `This ${what} is never closed: add ${closer}` });
  }

  private refuseSpareComma(at: number): void {
    const message = "JSON allows no comma after the last attribute.";
    this.faults.push({
      kind: "tolerated",
      span: span(at, at + 1),
      message,
      fix: { title: "Remove the comma", text: "" },
    });
  }

  private takeFaults(): Fault[] {
    return this.faults.splice(0);
  }

  /** Returns the token after them. */
  private skipSpaces(): string {
    this.at = this.endOf(SPACES, this.at);
    return this.text.slice(this.at, this.endOf(this.dialect.token, this.at));
  }

  private atHead(at = this.at): boolean {
    return this.endOf(this.dialect.head, at) > at;
  }

  /** `at` itself, if the pattern does not match there. */
  private endOf(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : at;
  }
}
