import { NEWEST, type Release, release } from "../catalog/release";
import type { Finding } from "../text/finding";
import { span } from "../text/span";
import { type Attribute, type BinaryOperator, type Expr, type LogicalOperator, type Name, PRECEDENCE } from "./ast";
import { Lexer, type Token } from "./lexer";
import type { Syntax } from "./strings";
import { foreignOperator, malformedTime, unclosed, unexpected, unopened } from "./syntax-errors";
import { NEW_TIME_LITERALS } from "./time";

export interface ParseOptions {
  /** Old, unless said otherwise. */
  readonly syntax?: Syntax;
  readonly release?: Release;
}

export interface ParsedExpression {
  readonly expr: Expr;
  /** Empty if HTCondor accepts the text, unless it does so by overlooking a fault. */
  readonly findings: readonly Finding[];
}

/** Keeps every walk of a tree within the stack. */
export const MAX_NESTING = 500;
const MAX_FINDINGS = 20;
/** Echoes count too, since each string that is never closed is searched to the end of the text. */
const MAX_FAULTS = 200;
/** After a fault, this many tokens must fit before another is reported, since most would be its echo. */
const TOKENS_TO_RECOVER = 3;
/** Before this, `?:` bound as loosely as `? :`. */
const TIGHT_FALLBACK = release(23, 10);
const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}" }));

/** Never throws: where the text is broken, the tree has `missing` nodes and there are findings. */
export function parseExpression(text: string, options: ParseOptions = {}): ParsedExpression {
  return new Parser(text, options).parse();
}

class Parser {
  private readonly findings: Finding[] = [];
  private readonly lexer: Lexer;
  private readonly release: Release;
  private token: Token;
  private previousEnd = 0;
  private depth = 0;
  private tokensSinceFault = Infinity;
  private faults = 0;
  private gaveUp = false;

  constructor(
    private readonly text: string,
    { syntax = "old", release = NEWEST }: ParseOptions,
  ) {
    this.release = release;
    this.lexer = new Lexer(text, syntax, release);
    this.token = this.lexer.next();
  }

  parse(): ParsedExpression {
    const expr = this.expression();
    while (this.token.kind !== "end") {
      const stray = this.symbol();
      if (isCloser(stray)) this.report(unopened(this.token, stray));
      else this.reportAfterOperand("an operator");
      this.skip();
    }
    return { expr, findings: this.findings };
  }

  private expression(): Expr {
    const outer = this.deepen();
    const expr = this.conditional(this.binary(0));
    this.depth = outer;
    return expr;
  }

  private conditional(condition: Expr): Expr {
    const { start } = condition;
    const joined = this.accept("?:");
    if (!joined && !this.accept("?")) return condition;
    if (joined || this.accept(":")) {
      const otherwise = this.expression();
      return { kind: "fallback", start, end: otherwise.end, tight: false, value: condition, otherwise };
    }
    const whenTrue = this.expression();
    if (!this.accept(":")) this.reportAfterOperand("the : that belongs to the ?");
    const whenFalse = this.expression();
    return { kind: "conditional", start, end: whenFalse.end, condition, whenTrue, whenFalse };
  }

  private binary(tighterThan: number): Expr {
    const outer = this.depth;
    let left = this.unary();
    for (let operator = this.symbol(); isInfix(operator); operator = this.symbol()) {
      if (PRECEDENCE[operator] <= tighterThan) break;
      this.deepen();
      const { start } = left;
      if (operator === "&&" || operator === "||") {
        const operands = [left];
        while (this.accept(operator)) operands.push(this.binary(PRECEDENCE[operator]));
        left = { kind: "logical", start, end: this.previousEnd, operator, operands };
      } else {
        this.advance();
        const right = this.binary(PRECEDENCE[operator]);
        left = { kind: "binary", start, end: right.end, operator, left, right };
      }
    }
    this.depth = outer;
    return left;
  }

  private unary(): Expr {
    const operator = this.symbol();
    if (operator !== "-" && operator !== "+" && operator !== "!" && operator !== "~") return this.postfix();
    const { start } = this.advance();
    const outer = this.deepen();
    const operand = this.unary();
    this.depth = outer;
    return { kind: "unary", start, end: operand.end, operator, operand };
  }

  private postfix(): Expr {
    const outer = this.depth;
    let from = this.primary();
    const { start } = from;
    for (let symbol = this.symbol(); this.isPostfix(symbol); symbol = this.symbol()) {
      const opener = this.advance();
      this.deepen();
      if (symbol === ".") {
        const name = this.name();
        from = { kind: "select", start, end: name.end, from, name };
      } else if (symbol === "[") {
        const index = this.expression();
        from = { kind: "subscript", start, end: this.close(opener), from, index };
      } else {
        const otherwise = this.postfix();
        from = { kind: "fallback", start, end: otherwise.end, tight: true, value: from, otherwise };
      }
    }
    this.depth = outer;
    return from;
  }

  private isPostfix(symbol: string): boolean {
    return symbol === "." || symbol === "[" || (symbol === "?:" && this.release >= TIGHT_FALLBACK);
  }

  private primary(): Expr {
    const first = this.token;
    const { start, end } = first;
    if (first.kind === "literal") {
      this.advance();
      return { kind: "literal", start, end, value: first.value };
    }
    if (first.kind === "name") return this.referenceOrCall();
    if (this.accept(".")) {
      const name = this.name();
      return { kind: "reference", start, end: name.end, name, absolute: true };
    }
    if (this.accept("(")) {
      const inner = this.expression();
      return { kind: "group", start, end: this.close(first), inner };
    }
    if (this.accept("{")) {
      const items = this.sequence("}", [","]);
      return { kind: "list", start, end: this.close(first, "a comma"), items };
    }
    if (this.accept("[")) {
      const attributes = this.attributes();
      return { kind: "record", start, end: this.close(first), attributes };
    }
    this.report(unexpected(this.text, first, "a value"));
    if (first.kind === "invalid") this.advance();
    return { kind: "missing", start: Math.min(start, this.previousEnd), end: this.previousEnd };
  }

  private referenceOrCall(): Expr {
    const name = this.name();
    const { start, end } = name;
    const opener = this.token;
    if (!this.accept("(")) return { kind: "reference", start, end, name, absolute: false };
    // Semicolons between arguments are a habit of old ClassAds that HTCondor still accepts.
    const args = this.sequence(")", [",", ";"]);
    const call = { kind: "call", start, end: this.close(opener, "a comma"), name, args } as const;
    const fault = this.release >= NEW_TIME_LITERALS && malformedTime(call);
    if (fault) this.findings.push(fault);
    return call;
  }

  private sequence(closer: string, separators: readonly string[]): Expr[] {
    const items: Expr[] = [];
    if (this.symbol() === closer || this.atEnd()) return items;
    do items.push(this.expression());
    while (separators.some((separator) => this.accept(separator)) && !this.atEnd());
    return items;
  }

  private attributes(): Attribute[] {
    const attributes: Attribute[] = [];
    while (this.symbol() !== "]" && this.token.kind !== "end") {
      if (this.accept(";")) {
        // Spare semicolons are fine, but not on their own.
        if (attributes.length > 0 || this.symbol() !== "]") continue;
        this.report(unexpected(this.text, this.token, "an attribute name"));
        break;
      }
      if (this.token.kind !== "name") {
        this.report(unexpected(this.text, this.token, "an attribute name"));
        this.skip();
        continue;
      }
      const name = this.name();
      if (!this.accept("=")) this.report(unexpected(this.text, this.token, `= after ${name.text}`));
      attributes.push({ name, value: this.expression() });
      if (![";", "]"].includes(this.symbol()) && !this.atEnd()) this.reportAfterOperand("; between attributes");
    }
    return attributes;
  }

  private name(): Name {
    const { token } = this;
    if (token.kind !== "name") {
      this.report(unexpected(this.text, token, "an attribute name"));
      return { start: this.previousEnd, end: this.previousEnd, text: "" };
    }
    this.advance();
    return { start: token.start, end: token.end, text: token.text };
  }

  /** Takes the bracket that closes `opener`, passing over what stands before it. Returns where it ends. */
  private close(opener: Token, alternative = "an operator"): number {
    const open = this.text.charAt(opener.start);
    const closer = CLOSERS.get(open) ?? "";
    while (!this.accept(closer)) {
      if (this.atEnd() || isCloser(this.symbol())) {
        this.report(unclosed(opener, open, closer));
        break;
      }
      this.reportAfterOperand(`${alternative} or ${closer}`);
      this.skip();
    }
    return this.previousEnd;
  }

  /** Passes over a token that does not fit, and over the operand after it, which would not fit either. */
  private skip(): void {
    if (!this.startsOperand()) this.advance();
    this.tokensSinceFault = 0;
    if (this.startsOperand() || this.symbol() === "!") this.expression();
    this.tokensSinceFault = 0;
  }

  private startsOperand(): boolean {
    return this.token.kind === "name" || this.token.kind === "literal" || CLOSERS.has(this.symbol());
  }

  /** Goes one level down in the tree. Returns the depth to come back to. */
  private deepen(): number {
    if (this.depth >= MAX_NESTING && !this.gaveUp) {
      const message = `This expression is nested more than ${MAX_NESTING} deep. Split it into several attributes.`;
      this.findings.push({ span: span(this.token.start, this.token.end), message });
      this.giveUp();
    }
    return this.depth++;
  }

  private reportAfterOperand(expected: string): void {
    this.report(foreignOperator(this.text, this.token) ?? unexpected(this.text, this.token, expected));
  }

  private report(finding: Finding): void {
    if (!this.gaveUp && this.tokensSinceFault >= TOKENS_TO_RECOVER) this.findings.push(finding);
    this.tokensSinceFault = 0;
    if (this.findings.length >= MAX_FINDINGS || ++this.faults >= MAX_FAULTS) this.giveUp();
  }

  private giveUp(): void {
    this.gaveUp = true;
    this.token = { kind: "end", start: this.text.length, end: this.text.length };
  }

  private atEnd(): boolean {
    return this.token.kind === "end";
  }

  private symbol(): string {
    return this.token.kind === "symbol" ? this.token.text : "";
  }

  private accept(symbol: string): boolean {
    if (this.symbol() !== symbol) return false;
    this.advance();
    return true;
  }

  private advance(): Token {
    const taken = this.token;
    if (taken.kind === "end") return taken;
    this.previousEnd = taken.end;
    this.tokensSinceFault++;
    this.token = this.lexer.next();
    return taken;
  }
}

function isInfix(symbol: string): symbol is BinaryOperator | LogicalOperator {
  return Object.hasOwn(PRECEDENCE, symbol);
}

function isCloser(symbol: string): boolean {
  return symbol === ")" || symbol === "]" || symbol === "}";
}
