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

/** Every statement in order, whichever branch it is in. */
export function flatten(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) =>
    statement.kind === "if" ? [statement, ...statement.branches.flatMap(({ body }) => flatten(body))] : statement,
  );
}
