import type { LineMap } from "../text/lines";
import type { Span } from "../text/span";

const WIDTH = 100;
const LEAD = 40;

/** The line on which a stretch begins, with the stretch underlined. A long line is cut around it. */
export function excerpt(lines: LineMap, { start, end }: Span): string {
  const { line, character } = lines.positionAt(start);
  const text = lines.lineText(line).replaceAll("\t", " ");
  const from = text.length > WIDTH ? Math.max(0, character - LEAD) : 0;
  const shown = text.slice(from, from + WIDTH);
  const [head, tail] = [from > 0 ? "…" : "", from + WIDTH < text.length ? "…" : ""];
  const column = character - from;
  const marks = "^".repeat(Math.max(1, Math.min(end - start, shown.length - column)));
  const number = String(line + 1).padStart(5);
  return `${number} | ${head}${shown}${tail}\n${" ".repeat(number.length)} | ${" ".repeat(head.length + column)}${marks}`;
}
