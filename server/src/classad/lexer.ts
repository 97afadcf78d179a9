import { type Release, release } from "../catalog/release";
import { type Finding, replaceWith } from "../text/finding";
import { codePointOf, lookalikeAt } from "../text/lookalikes";
import { type Span, span } from "../text/span";
import { scanString, type Syntax } from "./strings";
import { ERROR, type Scalar, UNDEFINED } from "./value";

export type Token = Span &
  Readonly<
    | { kind: "literal"; value: Scalar }
    | { kind: "name"; text: string }
    | { kind: "symbol"; text: string }
    | { kind: "invalid"; finding: Finding }
    | { kind: "end" }
  >;

const TRIVIA = /(?:[ \t-\r]+|\/\/.*|\/\*[^]*?\*\/)/y;
const WORD = /[A-Za-z_]\w*/y;
/** Takes in what sticks to a number too, so that `2GB` and `1.2.3` are one fault each. */
const NUMBER_LIKE = /-?\.?\d(?:[eE][+-]\d|[\w.])*/y;
const NUMBER = /^-?(?:(?:\d*\.\d+|\d+)[eE][+-]?\d+|\d*\.\d+|(\d+))/;
const SYMBOL = /=\?=|=!=|>>>|[=!<>]=|&&|\|\||<<|>>|\?:|[-+*/%~^?:;,.()[\]{}&|<>=!]/y;

/** `2K` used to be the real 2048.0. */
const SIZE_SUFFIXES = "BKMGT";
const NO_SIZE_SUFFIXES = release(23, 9);
/** An integer that does not fit is read as 0, without complaint. It used to be the nearest that fits. */
const OVERFLOW_IS_ZERO = release(23, 3);

const WORD_LITERALS = new Map<string, Scalar>([
  ["true", true],
  ["false", false],
  ["undefined", UNDEFINED],
  ["error", ERROR],
]);
const WORD_OPERATORS = new Map([
  ["is", "=?="],
  ["isnt", "=!="],
]);

export function isReservedWord(word: string): boolean {
  const lower = word.toLowerCase();
  return WORD_LITERALS.has(lower) || WORD_OPERATORS.has(lower);
}

/** Hands out tokens one by one, and `end` for ever after the last. */
export class Lexer {
  private at = 0;
  private afterOperand = false;

  constructor(
    private readonly text: string,
    private readonly syntax: Syntax,
    private readonly version: Release,
  ) {}

  next(): Token {
    for (let trivia = this.match(TRIVIA); trivia; trivia = this.match(TRIVIA)) this.at += trivia.length;
    const token = this.scan(this.at);
    this.at = token.end;
    this.afterOperand = token.kind !== "symbol" || ")]}.".includes(token.text);
    return token;
  }

  private scan(start: number): Token {
    const first = this.text[start];
    if (first === undefined) return { kind: "end", start, end: start };
    if (first === '"' || first === "'") return this.scanQuoted(start);
    if (this.text.startsWith("/*", start)) {
      return invalid(span(start, this.text.length), "This comment is never closed: add */.");
    }

    const word = this.match(WORD);
    if (word) return wordToken(word, start);
    // A sign is part of the number unless it can be a subtraction.
    const number = first === "-" && this.afterOperand ? undefined : this.match(NUMBER_LIKE);
    if (number) return numberToken(number, start, this.version);
    const symbol = this.match(SYMBOL);
    if (symbol) return { kind: "symbol", start, end: start + symbol.length, text: symbol };
    return this.scanStray(start);
  }

  private scanQuoted(start: number): Token {
    const { end, value, fault } = scanString(this.text, start, this.syntax);
    if (fault) return invalid(span(start, end), fault);
    return this.text[start] === '"'
      ? { kind: "literal", start, end, value }
      : { kind: "name", start, end, text: value };
  }

  private scanStray(start: number): Token {
    const comment = this.match(/#.*/y);
    if (comment) {
      const message = "# does not start a comment here, so this text is read as part of the expression.";
      return invalid(span(start, start + comment.length), message);
    }
    const curly = this.match(/[“”„][^“”„"\n]*[“”„"]?/y);
    if (curly) {
      const straight = `"${curly.replace(/[“”„"]/g, "")}"`;
      return invalid(span(start, start + curly.length), 'Strings take straight quotes ("), not curly ones.', straight);
    }
    // Curly single quotes may stand for those of a name or of a string.
    const pasted = /[‘-‛]/.test(this.text.charAt(start)) ? undefined : lookalikeAt(this.text, start);
    if (pasted) return { kind: "invalid", ...pasted.span, finding: pasted };
    const character = String.fromCodePoint(this.text.codePointAt(start) ?? 0);
    const unicode = codePointOf(character);
    const shown = /[!-~]/.test(character)
      ? character
      : /[\p{C}\p{Z}]/u.test(character)
        ? unicode
        : `${character} (${unicode})`;
    return invalid(span(start, start + character.length), `${shown} cannot stand outside a string in an expression.`);
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, pattern.lastIndex) : undefined;
  }
}

function wordToken(word: string, start: number): Token {
  const end = start + word.length;
  const lower = word.toLowerCase();
  const value = WORD_LITERALS.get(lower);
  if (value !== undefined) return { kind: "literal", start, end, value };
  const operator = WORD_OPERATORS.get(lower);
  return { kind: operator ? "symbol" : "name", start, end, text: operator ?? word };
}

function numberToken(text: string, start: number, version: Release): Token {
  const whole = span(start, start + text.length);
  const [number = "", digits] = NUMBER.exec(text) ?? [];
  const rest = text.slice(number.length);
  const power = version < NO_SIZE_SUFFIXES && rest.length === 1 ? SIZE_SUFFIXES.indexOf(rest.toUpperCase()) : -1;
  if (power >= 0) return { kind: "literal", ...whole, value: Number(number) * 1024 ** power };
  if (rest && !WORD_OPERATORS.has(rest.toLowerCase())) {
    const cure = /^[a-z]+$/i.test(rest) ? "Numbers take no unit." : "If it is text, put it in double quotes.";
    return invalid(whole, `${text} is not a number. ${cure}`);
  }
  const end = start + number.length;
  if (digits === undefined) return { kind: "literal", start, end, value: Number(number) };
  if (/^0\d|^-0\d*[89]/.test(number)) {
    return invalid(whole, "An integer cannot start with 0.", String(BigInt(number)));
  }
  return { kind: "literal", start, end, value: integerOf(number, version) };
}

function integerOf(number: string, version: Release): bigint {
  const value = number.length > 64 ? undefined : BigInt(number);
  if (value !== undefined && value === BigInt.asIntN(64, value)) return value;
  if (version >= OVERFLOW_IS_ZERO) return 0n;
  return number.startsWith("-") ? -(2n ** 63n) : 2n ** 63n - 1n;
}

function invalid(where: Span, message: string, replacement?: string): Token {
  const finding = { span: where, message, ...(replacement !== undefined && { fix: replaceWith(replacement) }) };
  return { kind: "invalid", ...where, finding };
}
