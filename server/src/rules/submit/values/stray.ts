import type { Span } from "../../../text/span";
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

/** Such a line has its finding, and any other about its value would be an echo. */
export function hasStrayText(line: Line): boolean {
  return commentIn(line) !== undefined || pastedIn(line).length > 0;
}
