/** What has been typed of the statement at the cursor, with its continuations joined. */
import type { Scope } from "../../catalog/knobs";
import { flatten } from "../../macro/statements";
import { SubmitDescription } from "../../submit/description";
import { queueArguments } from "../../submit/queue-line";
import { expressionSyntaxOf, type SubmitFile } from "./file";

/** `typed` is the part in question, up to the cursor. */
type Cursor = { readonly typed: string } & Readonly<
  { in: "head" | "condition" | "queue" | "text" } | { in: "value"; name: string } | { in: "expression"; scope?: Scope }
>;

/** Stands at the cursor, so that the parser keeps the spaces and empty lines before it. */
const CARET = "‸";

/** Nothing in a comment. */
export function cursorAt({ description }: SubmitFile, offset: number): Cursor | undefined {
  const { source, surroundings } = description;
  const before = source.text.slice(0, offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/^\s*#/.test(line)) return undefined;

  const soFar = new SubmitDescription({ path: source.path, text: before + CARET }, { host: surroundings.host });
  const statement = flatten(soFar.statements).at(-1);
  const typed = ({ text }: { text: string }) => text.slice(0, -CARET.length);
  if (!statement || statement.kind === "if" || statement.end <= offset) {
    const condition = /^\s*(?:if|elif)\s+(.*)/i.exec(line)?.[1];
    return condition === undefined ? undefined : { in: "condition", typed: condition };
  }
  if (statement.kind === "assignment") {
    const name = statement.name.text;
    const syntax = expressionSyntaxOf(name);
    const value = typed(statement.value);
    return syntax ? { in: "expression", ...syntax, typed: value } : { in: "value", name, typed: value };
  }
  if (statement.kind !== "other" || statement.items) return { in: "text", typed: line };
  const args = queueArguments(statement.content);
  return args ? { in: "queue", typed: typed(args) } : { in: "head", typed: typed(statement.content) };
}
