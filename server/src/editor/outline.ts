import { type DocumentSymbol, SymbolKind } from "vscode-languageserver";
import { withoutPrefix } from "../catalog/knobs";
import type { Statement } from "../macro/statements";
import type { OpenFile } from "./open-file";
import { rangeOf } from "./places";

const LONGEST_DETAIL = 80;

export function outline(file: OpenFile, statements = file.statements): DocumentSymbol[] {
  return statements.flatMap((statement) => symbolOf(statement, file) ?? []);
}

function symbolOf(statement: Statement, file: OpenFile): DocumentSymbol | undefined {
  const range = rangeOf(file.source, statement);
  const symbol = (name: string, kind: SymbolKind) => ({ name, kind, range, selectionRange: range });
  switch (statement.kind) {
    case "assignment": {
      const { name, value } = statement;
      const place = name.text.trim() === "" ? undefined : name.locate();
      if (!place) return undefined;
      const kind = file.vocabulary.findKnob(withoutPrefix(name.text)) ? SymbolKind.Property : SymbolKind.Variable;
      const detail = value.text.slice(0, LONGEST_DETAIL).replace(/\s+/g, " ");
      return { ...symbol(name.text, kind), detail, selectionRange: rangeOf(file.source, place) };
    }
    case "use":
      return symbol(`use ${statement.category.text} : ${statement.templates.text}`, SymbolKind.Module);
    case "include":
      return symbol(`include ${statement.target.text}`, SymbolKind.File);
    case "if": {
      const children = statement.branches.flatMap(({ body }) => outline(file, body));
      return { ...symbol(`if ${statement.branches[0]?.condition?.text ?? ""}`, SymbolKind.Namespace), children };
    }
    default:
      return undefined;
  }
}
