/** Finds `$(NAME)`, `$(NAME:default)` and `$FUNCTION(...)` in a value. Anything else with a `$` is plain text. */
import type { Span } from "../text/span";

export interface Reference extends Span {
  /** `INT` in `$INT(x)`. Empty for `$(NAME)`. */
  readonly function: string;
  /** Between the parentheses. */
  readonly body: string;
  readonly bodyStart: number;
  /** The macro's name, or a function's first argument. */
  readonly name: string;
}

/** `$$(NAME)` matches too, so that it is passed over whole: it belongs to the matchmaker. */
const OPENER = /\$(\$?\w*)\(/g;
const FUNCTION =
  /^(?:ENV|RANDOM_CHOICE|RANDOM_INTEGER|CHOICE|SUBSTR|INT|REAL|STRING|EVAL|BASENAME|DIRNAME|F[abdfnpquwxABDFNPQUWX]*)$/;
const ARGUMENTS = /[^)]*/y;
/** A default may hold only these characters, and anything in one level of parentheses. */
const NAME_AND_DEFAULT = /[\w./]*(?::(?:[\w./$ ,\\:]|\([^)]*\))*)?/y;
const NAME_AND_FLAT_DEFAULT = /[\w./]*(?::[\w./$ ,\\:]*)?/y;

/** The references that can be expanded now. In `$(A_$(B))` that is only `$(B)`. */
export function findReferences(text: string): Reference[] {
  const references: Reference[] = [];
  const lastCloser = text.lastIndexOf(")");
  // Inside a default that was never closed, another that holds parentheses would run on to the same dead end.
  let deadEnd = 0;
  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match && match.index < lastCloser; match = OPENER.exec(text)) {
    const [, called = ""] = match;
    const bodyStart = OPENER.lastIndex;
    if (!takesName(called) && !FUNCTION.test(called)) continue;
    const pattern = !takesName(called) ? ARGUMENTS : bodyStart < deadEnd ? NAME_AND_FLAT_DEFAULT : NAME_AND_DEFAULT;
    pattern.lastIndex = bodyStart;
    const [body = ""] = pattern.exec(text) ?? [];
    const end = bodyStart + body.length + 1;
    if (text[end - 1] !== ")") {
      deadEnd = Math.max(deadEnd, end - 1);
      continue;
    }
    const [name = ""] = body.split(takesName(called) ? ":" : ",", 1);
    references.push({ start: match.index, end, function: called, body, bodyStart, name });
    OPENER.lastIndex = end;
  }
  return references;
}

function takesName(called: string): boolean {
  return called === "" || called === "ENV";
}
