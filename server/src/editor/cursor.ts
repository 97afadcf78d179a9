/** What has been typed of the statement at the cursor, with its continuations joined. */
import { classAdTextStart } from "../config/transform";
import { parseMacroFile } from "../macro/parser";
import type { OpenFile } from "./open-file";
import { typedOf, typingAt } from "./typing";
import { syntaxOf, type ValueSyntax } from "./value-syntax";

/** `typed` is the part in question, up to the cursor. */
export type Cursor = { readonly typed: string } & Readonly<
  | { in: "head" | "condition" | "text" | "transform-command" }
  | { in: "templates"; category: string }
  | { in: "value"; name: string }
  | { in: "expression"; name: string; syntax: ValueSyntax }
>;

/** Nothing in a comment. */
export function cursorAt(file: OpenFile, offset: number): Cursor | undefined {
  const { path, text } = file.source;
  const typing = typingAt(text, offset, (soFar) => parseMacroFile({ path, text: soFar }).statements);
  if (typing?.in !== "statement") return typing;
  const { statement, line } = typing;
  switch (statement.kind) {
    case "other":
      return { in: "head", typed: typedOf(statement.content) };
    case "use":
      return { in: "templates", category: statement.category.text, typed: typedOf(statement.templates) };
    case "assignment":
      return inValue(statement.name.text, typedOf(statement.value), file);
    default:
      return { in: "text", typed: line };
  }
}

function inValue(name: string, typed: string, file: OpenFile): Cursor {
  const syntax = syntaxOf(name, file);
  if (!syntax) return { in: "value", name, typed };
  if (syntax.kind === "expression") return { in: "expression", name, syntax, typed };
  const line = typed.slice(typed.lastIndexOf("\n") + 1);
  const start = classAdTextStart(line);
  if (start !== undefined) return { in: "expression", name, syntax, typed: line.slice(start) };
  return { in: /^\s*\w*$/.test(line) ? "transform-command" : "text", typed: line };
}
