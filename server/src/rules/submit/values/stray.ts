import type { Place } from "../../../text/source";
import { type Span, span } from "../../../text/span";
import { findComment, findPasted } from "../../stray-text";
import type { Line } from "../subject";

/** In these a `#` or a quote is the shell's business. */
const SCRIPTS = /^shell$/i;

export function commentIn({ setting: { name, statement } }: Line): Span | undefined {
  return statement.operator === "@=" || SCRIPTS.test(name) ? undefined : findComment(statement.value.text);
}

export function pastedIn({ setting, command }: Line): number[] {
  const mayBeProse = setting.attribute === undefined && (command?.type ?? "string") === "string";
  return findPasted(setting.statement.value.text, { mayBeProse });
}

/** Whether it, or a macro in it, has such text. That has its finding, and any other about the value is an echo. */
export function hasStrayText(line: Line): boolean {
  return commentIn(line) !== undefined || pastedIn(line).length > 0 || commentFromMacro(line) !== undefined;
}

/** Where the comment that ends up in the expanded value was typed. */
export function commentFromMacro({ value }: Line): Place | undefined {
  const comment = findComment(value.text);
  return comment && value.locate(span(comment.start, comment.start + 1));
}
