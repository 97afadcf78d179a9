/** The items that a queue line runs through. */
import path from "node:path";
import { hasUnknown } from "../macro/unknown";
import { Traced } from "../text/traced";
import type { FileSystem } from "./model";
import { type QueueLine, trim } from "./queue-line";

export interface Item {
  readonly text: Traced;
  /** Its place in the list, before any slice. */
  readonly row: number;
}

const SLICE = /^\[([+-]?\d+)?(?::([+-]?\d+)?(?::([+-]?\d+)?)?)?\]$/;
const EMPTY = Traced.computed("");

export function isSlice(text: string): boolean {
  const [matched, , , step = 1] = SLICE.exec(text) ?? [];
  return matched !== undefined && Number(step) > 0;
}

/** The file that holds the items. A command, and standard input, are none. */
export function itemFile({ form, list, rest }: QueueLine): string | undefined {
  const named = form === "from" && list === "bare" && !/^-?$|\|$/.test(rest.text) && !hasUnknown(rest.text);
  return named ? rest.text : undefined;
}

/** Nothing, if they cannot be known. `below` holds the lines of an open list. */
export function itemsOf(
  line: QueueLine,
  below: readonly Traced[],
  folder: string,
  files?: FileSystem,
): Item[] | undefined {
  const all = listed(line, below, folder, files);
  if (!all || hasUnknown(line.slice?.text ?? "")) return undefined;
  const [, start = 0, end = all.length, step = 1] = SLICE.exec(line.slice?.text ?? "") ?? [];
  const [from = 0, to = 0] = [start, end].map(Number).map((index) => (index < 0 ? index + all.length : index));
  return all
    .map((text, row) => ({ text, row }))
    .filter(({ row }) => row >= from && row < to && (row - from) % Number(step) === 0);
}

function listed(line: QueueLine, below: readonly Traced[], folder: string, files?: FileSystem): Traced[] | undefined {
  const { form, list, rest, options } = line;
  if (form === "count") return [EMPTY];
  // What a pattern matches is settled at submission, and a table has a syntax of its own.
  if (form === "matching" || options.includes("table") || hasUnknown(rest.text)) return undefined;
  if (form === "in") return [rest, ...below].flatMap((each) => pieces(each, /[^\s,]+/g));
  if (list !== "bare") return list === "open" && rest.text === "" ? [...below] : [rest, ...below];
  const name = itemFile(line);
  const file = name === undefined ? undefined : files?.read(path.resolve(folder, name));
  // Blank lines and comments are items too.
  return typeof file === "object" ? pieces(Traced.typed(file), /[^\n]*\n|[^\n]+/g).map(trim) : undefined;
}

function pieces(text: Traced, pattern: RegExp): Traced[] {
  return Array.from(text.text.matchAll(pattern), (match) => text.slice(match.index, match.index + match[0].length));
}

/** One value for each variable. The last takes all that is left. */
export function splitItem(item: Traced, variables: number): Traced[] {
  const separator = item.text.includes("\x1f") ? "\x1f" : undefined;
  const values: Traced[] = [];
  let rest = trim(item);
  while (values.length < variables - 1) {
    const at = separator ? rest.text.indexOf(separator) : rest.text.search(/[, \t]/);
    values.push(at < 0 ? rest : trim(rest.slice(0, at)));
    rest = at < 0 ? EMPTY : trim(rest.slice(at + 1));
  }
  return [...values, rest];
}
