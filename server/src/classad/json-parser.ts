/** Reads the JSON of HTCondor's tools, which `JSON.parse` cannot: 1 is not 1.0, and `\/` is not `/`. */
import type { Release } from "../catalog/release";
import type { Finding } from "../text/finding";
import { lookalikeAt } from "../text/lookalikes";
import { span } from "../text/span";
import type { Attribute, Expr } from "./ast";
import { MAX_NESTING, type ParsedExpression, parseExpression } from "./parser";
import { type Scalar, UNDEFINED } from "./value";

const SPACES = /[ \t-\r]*/y;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORD = /true|false|null/y;
const EXPRESSION_MARK = '"\\/Expr(';

class JsonFault extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

/** Objects become records and arrays lists. JSON is written by programs, so this stops at the first fault. */
export function parseJson(text: string, release?: Release): ParsedExpression {
  try {
    return { expr: new JsonParser(text, release).document(), findings: [] };
  } catch (error) {
    if (!(error instanceof JsonFault)) throw error;
    return { expr: { kind: "missing", start: 0, end: text.length }, findings: [error.finding] };
  }
}

class JsonParser {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly release: Release | undefined,
  ) {}

  document(): Expr {
    const value = this.value(0);
    if (this.peek() !== undefined) this.fail("Expected the end of the JSON text.");
    return value;
  }

  private value(depth: number): Expr {
    if (depth > MAX_NESTING) this.fail(`This JSON is nested more than ${MAX_NESTING} deep.`);
    const first = this.peek();
    const start = this.at;
    if (first === "{") {
      const attributes = this.members("}", () => this.attribute(depth + 1));
      return { kind: "record", start, end: this.at, attributes };
    }
    if (first === "[") {
      const items = this.members("]", () => this.value(depth + 1));
      return { kind: "list", start, end: this.at, items };
    }
    if (this.text.startsWith(EXPRESSION_MARK, start)) return this.expression();
    const value = first === '"' ? this.string() : this.scalar();
    return { kind: "literal", start, end: this.at, value };
  }

  private members<T>(closer: string, member: () => T): T[] {
    const members: T[] = [];
    this.at++;
    if (this.accept(closer)) return members;
    do members.push(member());
    while (this.accept(","));
    if (!this.accept(closer)) this.fail(`Expected a comma or ${closer}`);
    return members;
  }

  private attribute(depth: number): Attribute {
    if (this.peek() !== '"') this.fail("Expected an attribute name in double quotes.");
    const start = this.at;
    const text = this.string();
    const name = { start, end: this.at, text };
    if (!this.accept(":")) this.fail(`Expected : after "${text}"`);
    return { name, value: this.value(depth) };
  }

  private expression(): Expr {
    const start = this.at;
    const { expr, findings } = parseExpression(this.string().slice("/Expr(".length, -")/".length), {
      syntax: "new",
      release: this.release,
    });
    if (findings[0]) throw new JsonFault({ span: span(start, this.at), message: findings[0].message });
    return expr;
  }

  private string(): string {
    const start = this.at;
    let escaped = false;
    for (this.at++; this.text[this.at] !== '"'; this.at++) {
      if (this.at >= this.text.length) this.fail('This string is never closed: add "');
      if (this.text[this.at] === "\\") {
        escaped = true;
        this.at++;
      }
    }
    const quoted = this.text.slice(start, ++this.at);
    try {
      return escaped ? String(JSON.parse(quoted)) : quoted.slice(1, -1);
    } catch {
      throw new JsonFault({
        span: span(start, this.at),
        message: "This string has an escape that JSON does not know.",
      });
    }
  }

  private scalar(): Scalar {
    const number = this.take(NUMBER);
    if (number) return /[.eE]/.test(number) ? Number(number) : BigInt.asIntN(64, BigInt(number));
    const word = this.take(WORD) ?? this.fail("Expected a JSON value.");
    return word === "null" ? UNDEFINED : word === "true";
  }

  private peek(): string | undefined {
    this.take(SPACES);
    return this.text[this.at];
  }

  private accept(symbol: string): boolean {
    if (this.peek() !== symbol) return false;
    this.at++;
    return true;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, (this.at = pattern.lastIndex)) : undefined;
  }

  private fail(message: string): never {
    const { length } = this.text;
    if (this.at < length)
      throw new JsonFault(lookalikeAt(this.text, this.at) ?? { span: span(this.at, this.at + 1), message });
    throw new JsonFault({ span: span(length, length), message: "The JSON ends too early: it was cut short." });
  }
}
