import { type Diagnostic as LspDiagnostic, DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver";
import type { Configuration } from "../config/configuration";
import { DISTINCT_RULES } from "../rules";
import type { CheckSettings } from "../rules/config";
import type { Diagnostic } from "../rules/rule";
import type { Source } from "../text/source";
import { locationOf, rangeOf } from "./places";

export const DIAGNOSTIC_SOURCE = "poolkeeper";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** A rule that throws is reported and left out, so that it does not take the others' findings with it. */
export function findingsOf(
  check: (settings: CheckSettings) => Diagnostic[],
  settings: CheckSettings,
  onFailure: (code: string, error: unknown) => void,
): Diagnostic[] {
  const without = (codes: readonly string[]) => {
    const off = Object.fromEntries(codes.map((code) => [code, "off" as const]));
    return check({ ...settings, rules: { ...settings.rules, ...off } });
  };
  try {
    return without([]);
  } catch {
    const codes = DISTINCT_RULES.map(({ code }) => code);
    return codes.flatMap((code) => {
      try {
        return without(codes.filter((other) => other !== code));
      } catch (error) {
        onFailure(code, error);
        return [];
      }
    });
  }
}

export function toProtocol({ source, span, severity, code, message, related }: Diagnostic): LspDiagnostic {
  return {
    range: rangeOf(source, span),
    severity: SEVERITIES[severity],
    code,
    source: DIAGNOSTIC_SOURCE,
    message,
    relatedInformation: related?.map(({ place, message }) => ({ location: locationOf(place), message })),
  };
}

/** Editors fade what is tagged as unnecessary, and list no hint among the problems. */
export function fadedIn(source: Source, { reading }: Configuration): LspDiagnostic[] {
  const timesRead = reading.files.filter((file) => file.source === source).length;
  const timesSkipped = new Map<number, number>();
  return reading.skipped.flatMap((place) => {
    if (place.source !== source) return [];
    // A file that is included twice may take another branch each time.
    timesSkipped.set(place.start, (timesSkipped.get(place.start) ?? 0) + 1);
    if (timesSkipped.get(place.start) !== timesRead) return [];
    return {
      range: rangeOf(source, place),
      severity: DiagnosticSeverity.Hint,
      source: DIAGNOSTIC_SOURCE,
      message: "HTCondor skips this: its branch of the if is not taken.",
      tags: [DiagnosticTag.Unnecessary],
    };
  });
}
