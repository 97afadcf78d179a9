import type { PoolNames } from "../catalog/pool-names";
import type { Finding } from "../text/finding";
import type { Place, Source } from "../text/source";
import type { Traced } from "../text/traced";

/**
 * - error: HTCondor refuses the file, or a daemon would die on it.
 * - warning: it loads, and almost surely does not do what was meant, or is unsafe.
 * - information, hint: worth knowing.
 */
export const SEVERITIES = ["error", "warning", "information", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface FileFinding extends Finding {
  readonly source: Source;
  /** For a case that is milder than the rule's usual one, such as a line that a later one overrides. */
  readonly atMost?: Severity;
  /** Other places that the message speaks of. */
  readonly related?: readonly { readonly place: Place; readonly message: string }[];
}

/** One file's text, or several by their paths under `/etc/condor`. */
export type Example = string | Readonly<Record<string, string>>;

/** The rule reference is generated from these. */
export interface Rule<Subject> {
  /** Scripts, settings and comments rely on it, so it never changes. */
  readonly code: string;
  readonly severity: Severity;
  /** One line that says what it finds. */
  readonly title: string;
  /** What HTCondor does with such a file, and the cure. Markdown. */
  readonly explanation: string;
  /** Tests hold the rule to these. For an error, real daemons must also refuse `wrong`, unless there is `evidence`. */
  readonly example: {
    readonly wrong: Example;
    readonly right: Example;
    readonly release?: string;
    readonly pool?: PoolNames;
  };
  /** The file and function in HTCondor's source that make it an error. */
  readonly evidence?: string;
  check(subject: Subject): Iterable<FileFinding | undefined>;
}

export interface Diagnostic extends FileFinding {
  readonly code: string;
  readonly severity: Severity;
}

/** Moves a finding about some text to where that text was typed. A fix survives only if it fits there. */
export function traceBack(text: Traced, finding: Omit<FileFinding, "source">): FileFinding | undefined {
  const origin = text.locate(finding.span);
  if (!origin) return undefined;
  const { source, start, end, exact } = origin;
  return { ...finding, source, span: { start, end }, fix: exact ? finding.fix : undefined };
}

/** A finding about a whole place. */
export function findingAt({ source, start, end }: Place, details: Omit<FileFinding, "source" | "span">): FileFinding {
  return { ...details, source, span: { start, end } };
}
