import type { Finding } from "../text/finding";
import type { Source } from "../text/source";
import type { Traced } from "../text/traced";

/**
 * - error: HTCondor refuses the file, or a daemon would die on it.
 * - warning: it loads, and almost surely does not do what was meant, or is unsafe.
 * - information, hint: worth knowing.
 */
export type Severity = "error" | "warning" | "information" | "hint";

export interface FileFinding extends Finding {
  readonly source: Source;
}

export interface Rule<Subject> {
  /** Scripts and settings rely on it, so it never changes. */
  readonly code: string;
  readonly severity: Severity;
  /** What is wrong, and what HTCondor does about it. */
  readonly explanation: string;
  check(subject: Subject): Iterable<FileFinding | undefined>;
}

export interface Diagnostic extends FileFinding {
  readonly code: string;
  readonly severity: Severity;
}

/** Moves a finding about some text to where that text was typed. A fix survives only if it fits there. */
export function traceBack(text: Traced, { span, message, fix }: Finding): FileFinding | undefined {
  const origin = text.locate(span);
  return origin && { source: origin.source, span: origin, message, ...(origin.exact && fix && { fix }) };
}

/** In the order of the text. A macro that several knobs use is at fault only once. */
export function applyRules<Subject>(rules: readonly Rule<Subject>[], subject: Subject): Diagnostic[] {
  const diagnostics = new Map<string, Diagnostic>();
  for (const rule of rules) {
    const { code, severity } = rule;
    for (const finding of rule.check(subject)) {
      if (!finding) continue;
      const key = `${code} ${finding.span.start} ${finding.source.path}`;
      if (!diagnostics.has(key)) diagnostics.set(key, { ...finding, code, severity });
    }
  }
  return [...diagnostics.values()].sort((a, b) => a.span.start - b.span.start);
}
