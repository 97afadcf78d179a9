import { fromByteString, toByteString } from "../../text/bytes";
import { compilePattern, type Match, type Pattern } from "../regex/pattern";
import type { Run } from "../run";
import { ERROR, List, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, eager, exceptionalIn, ofStrings, valuesOf } from "./builtin";

const PATTERNS_KEPT = 200;
const patterns = new Map<string, Pattern | undefined>();

/** Nothing, if PCRE would refuse the pattern. */
export function patternFor(source: string, options: string): Pattern | undefined {
  const flags = options.replace(/[^imsx]/g, "");
  const key = flags ? `${flags}\0${source}` : source;
  if (!patterns.has(key)) {
    if (patterns.size >= PATTERNS_KEPT) patterns.clear();
    patterns.set(key, compilePattern(source, flags));
  }
  return patterns.get(key);
}

export const PATTERNS: Builtins = {
  regexp: ofStrings(
    ([source = "", text = "", options = ""], run) => patternFor(source, options)?.test(text, run) ?? ERROR,
    {
      passUndefined: true,
    },
  ),

  regexpMember: eager((args, run, scope) => {
    const [source, list, options = ""] = args;
    if (typeof source !== "string" || !(list instanceof List) || typeof options !== "string") {
      return exceptionalIn(args) ?? ERROR;
    }
    let result: Value = false;
    for (const item of valuesOf(list, run, scope)) {
      if (item === UNDEFINED) result = UNDEFINED;
      else if (typeof item !== "string") return ERROR;
      // A broken pattern matches nothing here, where regexp() gives an error.
      else if (patternFor(source, options)?.test(item, run)) return true;
    }
    return result;
  }),

  regexps: substituting(""),
  replace: substituting("f"),
  replaceAll: substituting("fg"),
};

/** The option `f` keeps the text around the matches, and `g` goes on after the first. */
function substituting(implied: string): Builtin {
  return ofStrings(
    ([source = "", text = "", replacement = "", given = ""], run) => {
      const options = given + implied;
      const pattern = patternFor(source, options);
      const result = pattern && substitute(pattern, toByteString(text), toByteString(replacement), options, run);
      return result === undefined ? ERROR : fromByteString(result);
    },
    { passUndefined: true },
  );
}

function substitute(
  pattern: Pattern,
  text: string,
  replacement: string,
  options: string,
  run: Run,
): string | undefined {
  const around = (start: number, end?: number) => (options.includes("f") ? text.slice(start, end) : "");
  let result = "";
  let at = 0;
  let afterEmpty = false;
  do {
    const match: Match | undefined = afterEmpty ? pattern.nonEmptyAt(text, at, run) : pattern.find(text, at, run);
    if (match) {
      const filled = fill(replacement, match);
      if (filled === undefined) return undefined;
      run.spendOn(filled);
      result += around(at, match.start) + filled;
      at = match.end;
    } else if (afterEmpty) {
      // HTCondor steps over one byte, and fails if that takes it past the end.
      if (at === text.length) return undefined;
      result += text.charAt(at++);
    } else {
      break;
    }
    afterEmpty = match !== undefined && (afterEmpty || match.start === match.end);
  } while (options.includes("g"));
  return result + around(at);
}

/** Fills in `\0` to `\9`. A group beyond the last one that matched is an error. */
function fill(replacement: string, { groups }: Match): string | undefined {
  const parts = replacement.split(/\\(\d)/).map((part, index) => (index % 2 ? groups[Number(part)] : part));
  return parts.includes(undefined) ? undefined : parts.join("");
}
