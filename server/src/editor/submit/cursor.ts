/** What has been typed of the statement at the cursor, with its continuations joined. */
import type { Scope } from "../../catalog/knobs";
import { SubmitDescription } from "../../submit/description";
import { queueArguments } from "../../submit/queue-line";
import { typedOf, typingAt } from "../typing";
import { expressionSyntaxOf, type SubmitFile } from "./file";

/** `typed` is the part in question, up to the cursor. */
type Cursor = { readonly typed: string } & Readonly<
  { in: "head" | "condition" | "queue" | "text" } | { in: "value"; name: string } | { in: "expression"; scope?: Scope }
>;

/** Nothing in a comment. */
export function cursorAt({ description }: SubmitFile, offset: number): Cursor | undefined {
  const { path, text } = description.source;
  const { host } = description.surroundings;
  const typing = typingAt(text, offset, (soFar) => new SubmitDescription({ path, text: soFar }, { host }).statements);
  if (typing?.in !== "statement") return typing;
  const { statement, line } = typing;
  if (statement.kind === "assignment") {
    const name = statement.name.text;
    const syntax = expressionSyntaxOf(name);
    const value = typedOf(statement.value);
    return syntax ? { in: "expression", ...syntax, typed: value } : { in: "value", name, typed: value };
  }
  if (statement.kind !== "other" || statement.items) return { in: "text", typed: line };
  const args = queueArguments(statement.content);
  return args ? { in: "queue", typed: typedOf(args) } : { in: "head", typed: typedOf(statement.content) };
}
