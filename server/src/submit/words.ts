/** The two syntaxes of `arguments` and `environment`. A value that begins with `"` is in the new one. */
import { splitArguments, splitOldArguments } from "../classad/arguments";
import { hasUnknown } from "../macro/unknown";
import type { Finding } from "../text/finding";
import { type Span, span } from "../text/span";

export interface ParsedArguments {
  readonly syntax: "old" | "new";
  readonly words: readonly string[];
  /** Why condor_submit refuses the value. The span counts from the value's start. */
  readonly fault?: Finding;
}

export interface ParsedEnvironment {
  readonly syntax: "old" | "new";
  /** In the order written, with any repeats. */
  readonly variables: readonly (readonly [name: string, value: string])[];
  /** Why condor_submit refuses the value. The span counts from the value's start. */
  readonly fault?: Finding;
}

export function parseArguments(text: string): ParsedArguments {
  if (isQuoted(text)) return parseQuoted(text);
  const words = splitOldArguments(text.replaceAll('\\"', '"'));
  const quote = text.search(/(?<!\\)"/);
  if (quote < 0) return { syntax: "old", words };
  const message = `A " cannot stand here. To keep words together, put the whole value in "..." and those words in '...'. For the character itself, write \\".`;
  return { syntax: "old", words, fault: { span: span(quote, quote + 1), message } };
}

export function parseEnvironment(text: string): ParsedEnvironment {
  const { syntax, words, fault } = isQuoted(text) ? parseQuoted(text) : splitOldEnvironment(text);
  const variables = words.filter((word) => word.indexOf("=") > 0).map(splitVariable);
  // The matchmaker may yet turn a $$() into NAME=value.
  const bad = words.find((word) => word.startsWith("=") || !(/=|\$\$/.test(word) || hasUnknown(word)));
  if (fault || bad === undefined) return { syntax, variables, fault };
  const cure =
    syntax === "new" ? "Put a value with spaces in '...', and no spaces around the =." : "A ; ends each one.";
  return { syntax, variables, fault: { span: spanOf(bad, text), message: `"${bad}" is not NAME=value. ${cure}` } };
}

function isQuoted(text: string): boolean {
  return /^\s*"/.test(text);
}

function parseQuoted(text: string): ParsedArguments {
  const open = text.indexOf('"');
  const refuse = (start: number, end: number, message: string): ParsedArguments => ({
    syntax: "new",
    words: [],
    fault: { span: span(start, end), message },
  });
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return refuse(open, text.length, `This " is never closed. End the value with another.`);
  if (text.slice(close + 1).trim() !== "") {
    const message = `This " ends the value, yet more follows. Quote the whole value once, keep words together with '...', and write "" for the character itself.`;
    return refuse(close, text.length, message);
  }
  const words = splitArguments(text.slice(open + 1, close).replaceAll('""', '"'));
  if (words) return { syntax: "new", words };
  return refuse(
    text.lastIndexOf("'"),
    close,
    `This ' is never closed. For the character itself, write '' inside '...'.`,
  );
}

function splitOldEnvironment(text: string): ParsedArguments {
  const words = text.split(/[;\n]/).map((word) => word.trimStart());
  return { syntax: "old", words: words.filter(Boolean) };
}

function splitVariable(word: string): [string, string] {
  const equals = word.indexOf("=");
  return [word.slice(0, equals), word.slice(equals + 1)];
}

/** The whole text, if quoting has changed the word's looks. */
function spanOf(word: string, text: string): Span {
  const found = [...text.matchAll(/[^\s;"]+/g)].find(([each]) => each === word);
  return found ? span(found.index, found.index + word.length) : span(0, text.length);
}
