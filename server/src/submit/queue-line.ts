/** The grammar of `queue [count] [variables] [in | from | matching] [options] [slice] items`. */
import { knownParts } from "../macro/unknown";
import type { Traced } from "../text/traced";
import type { QueueForm } from "./model";

export interface QueueLine {
  readonly form: QueueForm;
  /** An expression. Empty for 1. */
  readonly count: Traced;
  readonly variables: readonly string[];
  /** `files`, `dirs`, `any` or `table`, in lower case. */
  readonly options: readonly string[];
  /** With its brackets. */
  readonly slice?: Traced;
  /** What is left, without parentheses: items, patterns, or the name of a file. */
  readonly rest: Traced;
  /** An open list goes on in the lines that follow. */
  readonly list: "bare" | "closed" | "open";
}

const KEYWORD = /^(?:queue|iter(?:a|at|ate)?)(?:[ \t]+|$)/i;
/** The word is not seen at the very end of the line. */
const FORM = /(?<![^\s(])(in|from|matching)(?=[\s(])\s*/i;
const OPTION = /^(?:(files|dirs|any)\s+|(table)(?:\s*\([^)]*\)(?=.)\s*|\s+)|(\[[^\]\s]*\]?)(?=.*[\s(])\s*)/i;

/** What follows the keyword. Nothing, if this is no queue line. */
export function queueArguments(line: Traced): Traced | undefined {
  const [keyword] = KEYWORD.exec(line.text) ?? [];
  return keyword === undefined ? undefined : line.slice(keyword.length);
}

export function parseQueueLine(args: Traced): QueueLine {
  const match = FORM.exec(args.text);
  if (!match)
    return { form: "count", count: trim(args), variables: [], options: [], rest: args.slice(0, 0), list: "bare" };

  const head = args.slice(0, match.index);
  const countEnd = startOfVariables(head.text);
  const variables = head.text.slice(countEnd).match(/[^\s,]+/g) ?? ["Item"];
  const options: string[] = [];
  let slice: Traced | undefined;
  let rest = trim(args.slice(match.index + match[0].length));
  for (let option = OPTION.exec(rest.text); option; option = OPTION.exec(rest.text)) {
    const [whole, kind, table, brackets] = option;
    if (brackets) slice = rest.slice(0, brackets.length);
    else options.push((kind ?? table ?? "").toLowerCase());
    rest = rest.slice(whole.length);
  }
  const list = !rest.text.startsWith("(") ? "bare" : rest.text.endsWith(")") ? "closed" : "open";
  if (list !== "bare") rest = trim(rest.slice(1, rest.text.length - (list === "closed" ? 1 : 0)));
  const form = match[1]?.toLowerCase() as QueueForm;
  return { form, count: trim(head.slice(0, countEnd)), variables, options, slice, rest, list };
}

/** Variables are read backwards, for as long as they look like names. So digits belong to a name only after a letter. */
function startOfVariables(head: string): number {
  // Something unknown is taken to be part of the count.
  const known = knownParts(head).at(-1) ?? "";
  const tokens = [...known.matchAll(/[a-z]+\d*|[^]/gi)];
  const last = tokens.findLast(([token]) => !/^[a-z\s,_.]/i.test(token));
  return head.length - known.length + (last ? last.index + 1 : 0);
}

export function trim(text: Traced): Traced {
  const start = text.text.length - text.text.trimStart().length;
  return text.slice(start, Math.max(start, text.text.trimEnd().length));
}
