/** What has been typed of the statement at the cursor, with its continuations joined. */
import { parseMacroFile } from "../macro/parser";
import { flatten } from "../macro/statements";
import type { OpenFile } from "./open-file";
import { classAdTextStart } from "./transform-commands";
import { syntaxOf, type ValueSyntax } from "./value-syntax";

/** `typed` is the part in question, up to the cursor. */
export type Cursor = { readonly typed: string } & Readonly<
  | { in: "head" | "condition" | "text" | "transform-command" }
  | { in: "templates"; category: string }
  | { in: "value"; name: string }
  | { in: "expression"; name: string; syntax: ValueSyntax }
>;

/** Stands at the cursor, so that the parser keeps the spaces and empty lines before it. */
const CARET = "‸";

/** Nothing in a comment. */
export function cursorAt(file: OpenFile, offset: number): Cursor | undefined {
  const before = file.source.text.slice(0, offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/^\s*#/.test(line)) return undefined;

  const { statements } = parseMacroFile({ path: file.source.path, text: before + CARET });
  const statement = flatten(statements).at(-1);
  const typed = ({ text }: { text: string }) => text.slice(0, -CARET.length);
  if (!statement || statement.kind === "if" || statement.end <= offset) {
    const condition = /^\s*(?:if|elif)\s+(.*)/i.exec(line)?.[1];
    return condition === undefined ? undefined : { in: "condition", typed: condition };
  }
  switch (statement.kind) {
    case "other":
      return { in: "head", typed: typed(statement.content) };
    case "use":
      return { in: "templates", category: statement.category.text, typed: typed(statement.templates) };
    case "assignment":
      return inValue(statement.name.text, typed(statement.value), file);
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
