/** Both counted from 0, as in the language server protocol. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** Converts offsets in a text to lines and columns. */
export class LineMap {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  positionAt(offset: number): Position {
    const line = lastAtOrBefore(this.starts, offset, (start) => start);
    return { line, character: offset - (this.starts[line] ?? 0) };
  }

  /** Without its line end. */
  lineText(line: number): string {
    return this.text.slice(this.starts[line] ?? this.text.length, this.starts[line + 1]).replace(/\r?\n$/, "");
  }
}

/** The index of the last item whose key is at most `offset`, or 0. The keys must ascend. */
export function lastAtOrBefore<T>(items: readonly T[], offset: number, key: (item: T) => number): number {
  let low = 0;
  let high = items.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    const item = items[middle];
    if (item !== undefined && key(item) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
