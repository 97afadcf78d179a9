import type { Span } from "../text/span";
import type { Traced } from "../text/traced";

export type Statement = Span &
  Readonly<
    /** `@=` takes a block of lines, and `:` is an obsolete spelling of `=`. */
    | { kind: "assignment"; name: Traced; operator: "=" | ":" | "@="; value: Traced }
    | { kind: "use"; category: Traced; templates: Traced }
    | { kind: "include"; options: Traced; target: Traced }
    | { kind: "message"; level: "error" | "warning"; text: Traced }
    | { kind: "if"; branches: readonly Branch[] }
    /** None of the above. Whether that is a fault depends on the language. */
    | { kind: "other"; content: Traced; /** The lines of a list that this line opens. */ items?: readonly Traced[] }
  >;

export type StatementOf<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

export interface Branch {
  /** Absent for `else`. */
  readonly condition?: Traced;
  readonly body: readonly Statement[];
}

const INCLUDE_OPTIONS = /^(ifexists?\b)?\s*(?:(command|output)(?:\s+into\s+\S+.*|\s+(?!into\b).*)?)?$/;
export const BAD_INCLUDE_OPTIONS =
  "Between include and the colon, only ifexist, command and into FILE may stand, in lower case.";

/** Every statement in order, whichever branch it is in. */
export function flatten(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) =>
    statement.kind === "if" ? [statement, ...statement.branches.flatMap(({ body }) => flatten(body))] : statement,
  );
}

/** What stands between `include` and its colon. Nothing, if HTCondor refuses it. */
export function includeOptions({
  options,
}: StatementOf<"include">): { optional: boolean; command: boolean } | undefined {
  const match = INCLUDE_OPTIONS.exec(options.text);
  return match ? { optional: match[1] !== undefined, command: match[2] !== undefined } : undefined;
}
