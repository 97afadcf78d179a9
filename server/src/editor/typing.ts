/** Finds the statement that is being typed, in either of the languages that share the line grammar. */
import { flatten, type Statement } from "../macro/statements";

/** Stands at the cursor, so that the parser keeps the spaces and empty lines before it. */
const CARET = "‸";

/** `line` and `typed` end at the cursor. */
type Typing = Readonly<{ in: "statement"; statement: Statement; line: string } | { in: "condition"; typed: string }>;

/** Nothing in a comment. */
export function typingAt(
  text: string,
  offset: number,
  parse: (text: string) => readonly Statement[],
): Typing | undefined {
  const before = text.slice(0, offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/^\s*#/.test(line)) return undefined;

  const statement = flatten(parse(before + CARET)).at(-1);
  if (statement && statement.kind !== "if" && statement.end > offset) return { in: "statement", statement, line };
  const condition = /^\s*(?:if|elif)\s+(.*)/i.exec(line)?.[1];
  return condition === undefined ? undefined : { in: "condition", typed: condition };
}

/** The last part of that statement, up to the cursor. */
export function typedOf({ text }: { readonly text: string }): string {
  return text.slice(0, -CARET.length);
}
