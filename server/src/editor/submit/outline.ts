import { type DocumentSymbol, SymbolKind } from "vscode-languageserver";
import { findSubmitCommand } from "../../catalog/submit-commands";
import type { Statement } from "../../macro/statements";
import { queueArguments } from "../../submit/queue-line";
import { keyOf } from "../../submit/table";
import { count } from "../../text/wording";
import { symbolsOf } from "../outline";
import { rangeOf } from "../places";
import type { SubmitFile } from "./file";

const LONGEST_NAME = 80;

export function outline({ description }: SubmitFile): DocumentSymbol[] {
  const { source, statements, queues } = description;
  const counts = new Map(
    queues.filter(({ place }) => place.source === source).map((each) => [each.place.start, each.count]),
  );

  function queueSymbol(statement: Statement): DocumentSymbol | undefined {
    if (statement.kind !== "other" || !queueArguments(statement.content)) return undefined;
    const jobs = counts.get(statement.start);
    const range = rangeOf(source, statement);
    const name = statement.content.text.slice(0, LONGEST_NAME);
    const detail = jobs === undefined ? undefined : count(jobs, "job");
    return { name, detail, kind: SymbolKind.Event, range, selectionRange: range };
  }

  return symbolsOf(statements, { source, kindOf, other: queueSymbol });
}

function kindOf(name: string): SymbolKind {
  if (keyOf(name).startsWith("my.")) return SymbolKind.Field;
  return findSubmitCommand(name) ? SymbolKind.Property : SymbolKind.Variable;
}
