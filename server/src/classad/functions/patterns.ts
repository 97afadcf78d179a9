import { fromByteString, toByteString } from "../../text/bytes";
import { compilePattern, type Match, type Pattern } from "../regex/pattern";
import type { Run } from "../run";
import { ERROR, List, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, eager, exceptionalIn, ofStrings, valuesOf } from "./builtin";

/** A compiled pattern takes some hundred bytes, and the time of many steps, for each of its characters. */
const STEPS_A_CHARACTER = 20;
const CHARACTERS_KEPT = 100_000;
const PATTERNS_KEPT = 200;
const patterns = new Map<string, Pattern | undefined>();
let charactersKept = 0;

/** Nothing, if PCRE would refuse the pattern. */
export function patternFor(source: string, options: string, run: Run): Pattern | undefined {
  const flags = options && ["i", "m", "s", "x"].filter((flag) => options.includes(flag)).join("");
  const key = flags ? `${flags}\0${source}` : source;
  if (!patterns.has(key)) {
    if (patterns.size >= PATTERNS_KEPT || charactersKept >= CHARACTERS_KEPT) {
      patterns.clear();
      charactersKept = 0;
    }
    run.spend(source.length * STEPS_A_CHARACTER);
    patterns.set(key, compilePattern(source, flags));
    charactersKept += source.length;
  }
  return patterns.get(key);
}

export const PATTERNS: Builtins = {
  regexp: ofStrings(
    ([source = "", text = "", options = ""], run) => patternFor(source, options, run)?.test(text, run) ?? ERROR,
    {
      passUndefined: true,
    },
  ),

  regexpMember: eager((args, run, scope) => {
    const [source, list, options = ""] = args;
    if (typeof source !== "string" || !(list instanceof List) || typeof options !== "string") {
      return exceptionalIn(args) ?? ERROR;
    }
    const pattern = patternFor(source, options, run);
    let result: Value = false;
    for (const item of valuesOf(list, run, scope)) {
      if (item === UNDEFINED) result = UNDEFINED;
      else if (typeof item !== "string") return ERROR;
      // A broken pattern matches nothing here, where regexp() gives an error.
      else if (pattern?.test(item, run)) return true;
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
      const pattern = patternFor(source, options, run);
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
  const [keepsRest, goesOn] = [options.includes("f"), options.includes("g")];
  const around = (start: number, end?: number) => (keepsRest ? text.slice(start, end) : "");
  let result = "";
  let at = 0;
  let afterEmpty = false;
  do {
    const match: Match | undefined = afterEmpty ? pattern.nonEmptyAt(text, at, run) : pattern.find(text, at, run);
    if (match) {
      const filled = fill(replacement, match, run);
      if (filled === undefined) return undefined;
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
  } while (goesOn);
  return result + around(at);
}

/** Fills in `\0` to `\9`. A group beyond the last one that matched is an error. */
function fill(replacement: string, { groups }: Match, run: Run): string | undefined {
  const parts = replacement.split(/\\(\d)/).map((part, index) => (index % 2 ? groups[Number(part)] : part));
  run.spend(parts.length);
  for (const part of parts) run.spendOn(part ?? "");
  return parts.includes(undefined) ? undefined : parts.join("");
}
