import { NEWEST } from "../catalog/release";
import { Vocabulary } from "../catalog/vocabulary";
import { parseExpression } from "../classad/parser";
import { CLASSAD_RULES } from "../rules/classad";
import { Expression } from "../rules/classad/expression";
import { AttributeNames } from "../rules/classad/names";

/** A comparison, a logical operator or a call. No name, state or path has one. */
const LOOKS_LIKE_CONSTRAINT = /[=<>]|&&|\|\||^!|^\w+\(/;

export interface Filter {
  readonly constraint?: string;
  /** In lower case. A row passes if each is somewhere in it. */
  readonly words: readonly string[];
}

export interface Remark {
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** What was typed is a constraint if it looks like one, and else some words. Quotes make it one phrase. */
export function parseFilter(typed = ""): Filter {
  const text = typed.trim();
  const phrase = /^"([^"]*)"$/.exec(text)?.[1];
  if (phrase !== undefined) return { words: [phrase.toLowerCase()] };
  return LOOKS_LIKE_CONSTRAINT.test(text)
    ? { constraint: text, words: [] }
    : { words: text.toLowerCase().match(/\S+/g) ?? [] };
}

export function passes({ words }: Filter, ...fields: readonly (string | false | undefined)[]): boolean {
  const text = fields.filter(Boolean).join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** The first fault in an expression that is evaluated in one ad. A mistake in a constraint would only select nothing. */
export function checkExpression(text: string, kind: "machine" | "job"): Remark | undefined {
  const { expr, findings } = parseExpression(text);
  if (findings[0]) return { severity: "error", message: findings[0].message };
  const context = { scope: { my: kind }, names: new AttributeNames(new Vocabulary(NEWEST)) };
  const expression = new Expression(text, expr, context);
  const grave = CLASSAD_RULES.filter(({ severity }) => severity === "error" || severity === "warning");
  const [finding] = grave.flatMap((rule) => [...rule.check(expression)]);
  return finding && { severity: "warning", message: finding.message };
}
