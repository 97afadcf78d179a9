import type { SignatureHelp } from "vscode-languageserver";
import { findFunction } from "../catalog/functions";
import { findMacroFunction } from "../macro/functions";
import { cursorAt } from "./cursor";
import type { OpenFile } from "./open-file";

interface OpenBracket {
  /** What stands before a `(`. Empty for other brackets. */
  readonly callee: string;
  commas: number;
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|(\$?\b\w+)\s*\(|[()[\]{},]/g;

/** The innermost call around the cursor, of a ClassAd function or a `$FUNCTION`. */
export function signatureHelp(file: OpenFile, offset: number): SignatureHelp | undefined {
  const cursor = cursorAt(file, offset);
  return cursor && signatureAfter(cursor);
}

export function signatureAfter(cursor: { readonly in: string; readonly typed: string }): SignatureHelp | undefined {
  for (const { callee, commas } of openBrackets(cursor.typed).reverse()) {
    const macro = callee.startsWith("$") ? findMacroFunction(callee.slice(1)) : undefined;
    if (macro) {
      const parameters = macro.signature.slice(macro.signature.indexOf("(")).match(/\w+(?:,\.\.\.)?/g) ?? [];
      return help(macro.signature, parameters, macro.summary, commas);
    }
    const facts = cursor.in === "expression" ? findFunction(callee) : undefined;
    if (facts) return help(`${facts.name}(${facts.parameters.join(", ")})`, facts.parameters, facts.summary, commas);
  }
  return undefined;
}

function openBrackets(typed: string): OpenBracket[] {
  const open: OpenBracket[] = [];
  for (const [token, callee = ""] of typed.matchAll(TOKEN)) {
    const innermost = open.at(-1);
    if (callee || "([{".includes(token)) open.push({ callee, commas: 0 });
    else if (")]}".includes(token)) open.pop();
    else if (token === "," && innermost) innermost.commas++;
  }
  return open;
}

function help(label: string, names: readonly string[], documentation: string, commas: number): SignatureHelp {
  let end = label.indexOf("(");
  // By offsets, since a parameter's name may also be part of the function's.
  const parameters = names.map((name) => {
    const start = label.indexOf(name, end);
    end = start + name.length;
    return { label: [start, end] satisfies [number, number] };
  });
  const repeated = names.findIndex((name) => name.includes("..."));
  const activeParameter = repeated < 0 ? commas : Math.min(commas, repeated);
  return { signatures: [{ label, documentation, parameters }], activeSignature: 0, activeParameter };
}
