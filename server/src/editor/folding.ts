import { type FoldingRange, FoldingRangeKind } from "vscode-languageserver";
import { flatten, type Statement } from "../macro/statements";
import { linesOf, type Source } from "../text/source";
import type { OpenFile } from "./open-file";
import { rangeOf } from "./places";

const COMMENT_LINES = /(?:^[ \t]*#.*\r?\n)+[ \t]*#.*/gm;
const BRANCH = /^\s*:?(?:elif|else|endif)(?:\s|$)/i;

/** Each branch of an `if`, each value of several lines, and each run of comments. */
export function foldingRanges({ source, statements }: Pick<OpenFile, "source" | "statements">): FoldingRange[] {
  const comments = [...source.text.matchAll(COMMENT_LINES)].map(({ 0: text, index }) => {
    const { start, end } = rangeOf(source, { start: index, end: index + text.length });
    return { startLine: start.line, endLine: end.line, kind: FoldingRangeKind.Comment };
  });
  return [...flatten(statements).flatMap((statement) => foldsOf(statement, source)), ...comments]
    .filter(({ startLine, endLine }) => startLine < endLine)
    .sort((a, b) => a.startLine - b.startLine);
}

function foldsOf(statement: Statement, source: Source): FoldingRange[] {
  const { start, end } = rangeOf(source, statement);
  if (statement.kind !== "if") return [{ startLine: start.line, endLine: end.line }];

  // The parser keeps no place for an `else`, so look among the lines that belong to no inner statement.
  const inner = statement.branches.flatMap(({ body }) => body.map((each) => rangeOf(source, each)));
  const lastLines = new Map(inner.map((range) => [range.start.line, range.end.line]));
  const folds: FoldingRange[] = [];
  for (let startLine = start.line, line = startLine + 1; line <= end.line; line = (lastLines.get(line) ?? line) + 1) {
    if (!BRANCH.test(linesOf(source).lineText(line))) continue;
    folds.push({ startLine, endLine: line - 1 });
    startLine = line;
  }
  return folds;
}
