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
/** A default may hold only these characters, and anything in one level of parentheses. */
const NAME_AND_DEFAULT = /[\w./]*(?::(?:[\w./$ ,\\:]|\([^)]*\))*)?(?=\))/y;

/** The references that can be expanded now. In `$(A_$(B))` that is only `$(B)`. */
export function findReferences(text: string): Reference[] {
  const references: Reference[] = [];
  const lastCloser = text.lastIndexOf(")");
  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match && match.index < lastCloser; match = OPENER.exec(text)) {
    const [, called = ""] = match;
    const bodyStart = OPENER.lastIndex;
    const body = readBody(text, bodyStart, called);
    if (body === undefined) continue;
    const end = bodyStart + body.length + 1;
    const [name = ""] = body.split(takesName(called) ? ":" : ",", 1);
    references.push({ start: match.index, end, function: called, body, bodyStart, name });
    OPENER.lastIndex = end;
  }
  return references;
}

function readBody(text: string, start: number, called: string): string | undefined {
  if (takesName(called)) {
    NAME_AND_DEFAULT.lastIndex = start;
    return NAME_AND_DEFAULT.exec(text)?.[0];
  }
  return FUNCTION.test(called) ? text.slice(start, text.indexOf(")", start)) : undefined;
}

function takesName(called: string): boolean {
  return called === "" || called === "ENV";
}
