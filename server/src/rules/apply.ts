import { type Diagnostic, type Rule, SEVERITIES, type Severity } from "./rule";
import { isSilenced } from "./silencing";

/** By rule code. */
export type Levels = Readonly<Record<string, Severity | "off">>;

/** More would only bury the first, which are usually the cause. */
const MOST_OF_A_KIND = 200;

/** By file, then in the order of the text. A macro that several knobs use is at fault only once. */
export function applyRules<Subject>(
  rules: readonly Rule<Subject>[],
  subject: Subject,
  levels: Levels = {},
): Diagnostic[] {
  const diagnostics = new Map<string, Diagnostic>();
  for (const rule of rules) {
    const { code } = rule;
    const level = levels[code] ?? rule.severity;
    if (level === "off") continue;
    const counts = new Map<string, number>();
    for (const finding of rule.check(subject)) {
      if (!finding || finding.source.builtIn) continue;
      const { path } = finding.source;
      const key = `${code} ${finding.span.start} ${path}`;
      const severity = milder(level, finding.atMost ?? level);
      const known = diagnostics.get(key);
      if (known ? milder(known.severity, severity) === severity : (counts.get(path) ?? 0) >= MOST_OF_A_KIND) continue;
      if (isSilenced(code, finding.source, finding.span.start)) continue;
      counts.set(path, (counts.get(path) ?? 0) + 1);
      diagnostics.set(key, { ...finding, code, severity });
    }
  }
  const byFile = (a: Diagnostic, b: Diagnostic) =>
    Number(a.source.path > b.source.path) - Number(a.source.path < b.source.path);
  return [...diagnostics.values()].sort((a, b) => byFile(a, b) || a.span.start - b.span.start);
}

function milder(a: Severity, b: Severity): Severity {
  return SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b) ? a : b;
}
