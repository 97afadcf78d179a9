import type { Diagnostic, Severity } from "../../rules/rule";
import { LineMap } from "../../text/lines";
import type { Source } from "../../text/source";
import { count } from "../../text/wording";
import { excerpt } from "../excerpt";

/** A finding as `--format json` prints it. Lines and columns count from 1. */
interface Entry {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
}

export interface Report {
  readonly entry: Entry;
  readonly excerpt: string;
}

export function toReports(diagnostics: readonly Diagnostic[]): Report[] {
  const lineMaps = new Map<Source, LineMap>();
  return diagnostics.map(({ source, span, severity, code, message }) => {
    const lines = lineMaps.get(source) ?? new LineMap(source.text);
    lineMaps.set(source, lines);
    const [start, end] = [lines.positionAt(span.start), lines.positionAt(span.end)];
    const where = {
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
    return { entry: { file: source.path, ...where, severity, code, message }, excerpt: excerpt(lines, span) };
  });
}

export function describe({ entry: { file, line, column, severity, message, code }, excerpt }: Report): string {
  return `${file}:${line}:${column}: ${severity}: ${message} [${code}]\n${excerpt}\n`;
}

export function summarize(reports: readonly Report[], files: number): string {
  const all = (severity: Severity) =>
    count(reports.filter(({ entry }) => entry.severity === severity).length, severity);
  return `${all("error")} and ${all("warning")} in ${count(files, "file")}.`;
}
