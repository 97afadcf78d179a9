/** More than any cluster has. A few characters can stand for enough names to use up all memory. */
const MOST_HOSTS = 1 << 18;

/**
 * The names in a list such as `a[01-03,7],b`. One that is malformed or too long stays as written, and so names no node:
 * users type such lists, and one user's job must not make the whole queue unreadable.
 */
export function expandHostList(list: string): string[] {
  const written = list.match(/(?:[^,[]|\[[^\]]*\])+/g) ?? [];
  // Each name is a row of parts, and each part a choice among ranges, or plain text.
  const names = written.map((name) =>
    name.split(/\[([^\]]*)\]/).map((part, index) => (index % 2 === 0 ? part : part.split(",").map(rangeOf))),
  );
  const count = sum(names.map((parts) => parts.reduce((product, part) => product * choicesIn(part), 1)));
  return count <= MOST_HOSTS ? names.flatMap((parts) => parts.reduce(extend, [""])) : written;
}

interface Range {
  readonly first: string;
  /** NaN if it is no range. */
  readonly length: number;
}
type Part = string | readonly Range[];

function rangeOf(text: string): Range {
  const [, first = "", last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const length = Number.parseInt(last) - Number.parseInt(first) + 1;
  return { first, length: length > 0 ? length : NaN };
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, each) => total + each, 0);

const choicesIn = (part: Part) => (typeof part === "string" ? 1 : sum(part.map(({ length }) => length)));

function extend(starts: string[], part: Part): string[] {
  const endings = typeof part === "string" ? [part] : part.flatMap(numbersIn);
  return starts.flatMap((start) => endings.map((ending) => start + ending));
}

function numbersIn({ first, length }: Range): string[] {
  return Array.from({ length }, (_, index) => String(Number(first) + index).padStart(first.length, "0"));
}
