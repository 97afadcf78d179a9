import type { Diagnostic, Severity } from "../../rules/rule";
import { linesOf, type Place } from "../../text/source";
import { count } from "../../text/wording";
import { excerpt } from "../excerpt";

/** Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A finding as `--format json` prints it. */
interface Entry extends Location {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  /** What `--fix` would put there. */
  readonly fix?: string;
  readonly related?: readonly (Location & { readonly message: string })[];
}

export interface Report {
  readonly entry: Entry;
  readonly excerpt: string;
}

export function toReport(diagnostic: Diagnostic, nameOf: (file: string) => string): Report {
  const { source, span, severity, code, message, fix } = diagnostic;
  function locate({ source, start, end }: Place): Location {
    const [from, to] = [linesOf(source).positionAt(start), linesOf(source).positionAt(end)];
    return {
      file: nameOf(source.path),
      line: from.line + 1,
      column: from.character + 1,
      endLine: to.line + 1,
      endColumn: to.character + 1,
    };
  }
  const related = diagnostic.related
    ?.filter(({ place }) => !place.source.builtIn)
    .map((each) => ({ ...locate(each.place), message: each.message }));
  const entry = {
    ...locate({ source, start: span.start, end: span.end }),
    severity,
    code,
    message,
    fix: fix?.text,
    related,
  };
  return { entry, excerpt: excerpt(linesOf(source), span) };
}

export function describe({ entry, excerpt }: Report): string {
  const where = ({ file, line, column }: Location) => `${file}:${line}:${column}`;
  const notes = (entry.related ?? []).map((note) => `${where(note)}: note: ${note.message}\n`);
  return `${where(entry)}: ${entry.severity}: ${entry.message} [${entry.code}]\n${excerpt}\n${notes.join("")}`;
}

export function summarize(reports: readonly Report[]): string {
  const all = (severity: Severity) =>
    count(reports.filter(({ entry }) => entry.severity === severity).length, severity);
  return `${all("error")} and ${all("warning")}`;
}
