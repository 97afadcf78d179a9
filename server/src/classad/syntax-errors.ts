/** What the parser says when a token does not fit. */
import { type Finding, replaceWith } from "../text/finding";
import { span } from "../text/span";
import type { ExprOf } from "./ast";
import type { Token } from "./lexer";
import { parseAbsoluteTime, parseRelativeTime } from "./time";

/** What people bring from other languages, and what ClassAds want instead. */
const FOREIGN_OPERATORS: readonly (readonly [RegExp, string])[] = [
  [/^and\b/i, "&&"],
  [/^or\b/i, "||"],
  [/^=>/, ">="],
  [/^=</, "<="],
  [/^=[?!](?!=)/, "=?= or =!="],
  [/^=(?!=)/, "=="],
];

const LONGEST_QUOTE = 30;

export function unexpected(text: string, token: Token, expected: string): Finding {
  if (token.kind === "invalid") return token.finding;
  if (token.kind === "end") {
    // An empty span at the very end would not be seen.
    const end = text.trimEnd().length;
    return { span: span(Math.max(0, end - 1), end), message: `Expected ${expected}, but the expression ends here.` };
  }
  const found = text.slice(token.start, token.end);
  const shown = found.length > LONGEST_QUOTE ? `${found.slice(0, LONGEST_QUOTE)}…` : found;
  return { span: span(token.start, token.end), message: `Expected ${expected}, but found ${shown}` };
}

/** For a token that follows a complete operand. */
export function foreignOperator(text: string, token: Token): Finding | undefined {
  const ahead = text.slice(token.start, token.start + 4);
  for (const [pattern, proper] of FOREIGN_OPERATORS) {
    const found = pattern.exec(ahead)?.[0];
    if (found === undefined) continue;
    return {
      span: span(token.start, token.start + found.length),
      message: `ClassAds have no operator "${found}". Write ${proper} instead.`,
      ...(!proper.includes(" ") && { fix: replaceWith(proper) }),
    };
  }
  return undefined;
}

export function unclosed(opener: Token, open: string, close: string): Finding {
  return { span: span(opener.start, opener.end), message: `This ${open} is never closed: add ${close}` };
}

export function unopened(closer: Token, close: string): Finding {
  return { span: span(closer.start, closer.end), message: `This ${close} closes nothing.` };
}

/** HTCondor reads a literal time while it parses, so a bad one is a syntax error. */
export function malformedTime({ name, args }: ExprOf<"call">): Finding | undefined {
  const [only] = args;
  if (args.length !== 1 || only?.kind !== "literal" || typeof only.value !== "string") return undefined;
  const where = span(only.start, only.end);
  const called = name.text.toLowerCase();
  if (called === "abstime" && !parseAbsoluteTime(only.value, () => 0)) {
    return { span: where, message: 'Expected a date such as "2025-01-31T12:00:00Z".' };
  }
  if (called === "reltime" && parseRelativeTime(only.value) === undefined) {
    return { span: where, message: 'Expected a length of time such as "1+12:30:00".' };
  }
  return undefined;
}
