type Line = readonly [mark: " " | "-" | "+", text: string];

const CONTEXT = 2;
/** Beyond this many pairs of lines, all of the one text is shown as removed and all of the other as added. */
const MOST_PAIRS = 4_000_000;

/** The lines that differ, marked - and +, with a few around them. It is for reading, not for `patch`. */
export function showDifference(before: string, after: string): string {
  const lines = compare(before.split("\n"), after.split("\n"));
  const isShown = lines.map((_, at) =>
    lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(([mark]) => mark !== " "),
  );
  return lines
    .flatMap(([mark, text], at) => (isShown[at] ? `${mark} ${text}` : isShown[at + 1] ? "  …" : []))
    .join("\n")
    .trimEnd();
}

function compare(before: readonly string[], after: readonly string[]): Line[] {
  const common = commonLengths(before, after);
  const lines: Line[] = [];
  for (let [i, j] = [0, 0]; i < before.length || j < after.length;) {
    const [old, fresh] = [before[i], after[j]];
    if (old !== undefined && old === fresh) {
      lines.push([" ", old]);
      [i, j] = [i + 1, j + 1];
    } else if (old !== undefined && common(i + 1, j) >= common(i, j + 1)) {
      lines.push(["-", old]);
      i++;
    } else {
      lines.push(["+", fresh ?? ""]);
      j++;
    }
  }
  return lines;
}

/** How many lines the two texts have in common, in order, from a line of each on. */
function commonLengths(before: readonly string[], after: readonly string[]): (i: number, j: number) => number {
  if (before.length * after.length > MOST_PAIRS) return () => 0;
  const width = after.length + 2;
  const table = new Uint32Array((before.length + 1) * width);
  const common = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      const length = before[i] === after[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
      table[i * width + j] = length;
    }
  }
  return common;
}
