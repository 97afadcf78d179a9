import { type CodeAction, CodeActionKind } from "vscode-languageserver";
import type { Language } from "../rules";
import type { Diagnostic } from "../rules/rule";
import { silencingEdit } from "../rules/silencing";
import { type Span, span } from "../text/span";
import { uriOfPath } from "./addresses";
import { toProtocol } from "./diagnostics";
import { rangeOf } from "./places";

/** For those of one file's findings that touch the selection: their fixes, and then a way to silence each rule. */
export function quickFixes(
  findings: readonly Diagnostic[],
  selection: Span,
  language: Language = "config",
): CodeAction[] {
  const touched = findings.filter(({ span }) => span.start <= selection.end && selection.start <= span.end);
  const fixes = touched.flatMap((finding) => {
    const { fix } = finding;
    return fix ? { ...action(fix.title, finding, finding.span, fix.text), isPreferred: true } : [];
  });
  // Of ad files, not every form has comments.
  if (language === "classad") return fixes;
  const oneOfEachRule = new Map(touched.toReversed().map((finding) => [finding.code, finding]));
  const silencers = [...oneOfEachRule].reverse().map(([code, finding]) => {
    const { offset, text } = silencingEdit(code, finding.source, finding.span.start);
    return action(`Silence ${code} here`, finding, span(offset, offset), text);
  });
  return [...fixes, ...silencers];
}

function action(title: string, finding: Diagnostic, replaced: Span, newText: string): CodeAction {
  const { source } = finding;
  const changes = { [uriOfPath(source.path)]: [{ range: rangeOf(source, replaced), newText }] };
  return { title, kind: CodeActionKind.QuickFix, diagnostics: [toProtocol(finding)], edit: { changes } };
}
