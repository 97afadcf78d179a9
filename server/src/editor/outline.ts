import { type DocumentSymbol, SymbolKind } from "vscode-languageserver";
import { withoutPrefix } from "../catalog/knobs";
import type { Statement } from "../macro/statements";
import type { Source } from "../text/source";
import type { OpenFile } from "./open-file";
import { rangeOf } from "./places";

const LONGEST_DETAIL = 80;

/** What differs between the languages that share these statements. */
interface Style {
  readonly source: Source;
  readonly kindOf: (name: string) => SymbolKind;
  readonly other?: (statement: Statement) => DocumentSymbol | undefined;
}

export function outline({ source, statements, vocabulary }: OpenFile): DocumentSymbol[] {
  const kindOf = (name: string) =>
    vocabulary.findKnob(withoutPrefix(name)) ? SymbolKind.Property : SymbolKind.Variable;
  return symbolsOf(statements, { source, kindOf });
}

export function symbolsOf(statements: readonly Statement[], style: Style): DocumentSymbol[] {
  return statements.flatMap((statement) => symbolOf(statement, style) ?? []);
}

function symbolOf(statement: Statement, style: Style): DocumentSymbol | undefined {
  const range = rangeOf(style.source, statement);
  const symbol = (name: string, kind: SymbolKind) => ({ name, kind, range, selectionRange: range });
  switch (statement.kind) {
    case "assignment": {
      const { name, value } = statement;
      const place = name.text.trim() === "" ? undefined : name.locate();
      if (!place) return undefined;
      const detail = value.text.slice(0, LONGEST_DETAIL).replace(/\s+/g, " ");
      return { ...symbol(name.text, style.kindOf(name.text)), detail, selectionRange: rangeOf(style.source, place) };
    }
    case "use":
      return symbol(`use ${statement.category.text} : ${statement.templates.text}`, SymbolKind.Module);
    case "include":
      return symbol(`include ${statement.target.text}`, SymbolKind.File);
    case "if": {
      const children = statement.branches.flatMap(({ body }) => symbolsOf(body, style));
      return { ...symbol(`if ${statement.branches[0]?.condition?.text ?? ""}`, SymbolKind.Namespace), children };
    }
    default:
      return style.other?.(statement);
  }
}
