import { distance } from "fastest-levenshtein";

/** Short names differ by one letter all the time without being typos of each other. */
const SHORTEST_NAME = 5;
const SHORTEST_WITH_TWO_SLIPS = 16;

/** The name that `word` is most likely a slip for, if there is one. Case does not count. */
export function nearMiss(word: string, names: Iterable<string>): string | undefined {
  if (word.length < SHORTEST_NAME) return undefined;
  const typed = word.toLowerCase();
  let best: string | undefined;
  let fewest = word.length < SHORTEST_WITH_TWO_SLIPS ? 2 : 3;
  for (const name of names) {
    if (Math.abs(name.length - word.length) >= fewest) continue;
    const slips = countSlips(typed, name.toLowerCase());
    if (slips < fewest) [best, fewest] = [name, slips];
  }
  return fewest === 0 ? undefined : best;
}

function countSlips(typed: string, name: string): number {
  const edits = distance(typed, name);
  if (edits === 0 || edits > 2) return edits;
  // START2 and SLOT_TYPE_3 are named that way on purpose.
  if (typed.replace(/_?\d+/g, "") === name.replace(/_?\d+/g, "")) return Infinity;
  return edits === 2 && swapsNeighbours(typed, name) ? 1 : edits;
}

function swapsNeighbours(a: string, b: string): boolean {
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** Names that share a third with more others than this are a numbered series, and a few stand for all. */
const MOST_ALIKE = 50;
const LENGTH_CHANGES = [0, -1, 1, -2, 2];

/** `nearMiss` for many words against many names. Two slips leave one third of a name whole, so it looks those up. */
export class SpellingIndex {
  private readonly names = new Set<string>();
  private readonly byThird = new Map<string, string[]>();

  constructor(names: Iterable<string>) {
    for (const name of names) {
      const lower = name.toLowerCase();
      if (this.names.has(lower)) continue;
      this.names.add(lower);
      for (const key of thirds(lower, name.length, [0])) {
        const alike = this.byThird.get(key) ?? [];
        if (alike.length < MOST_ALIKE) alike.push(name);
        this.byThird.set(key, alike);
      }
    }
  }

  has(word: string): boolean {
    return this.names.has(word.toLowerCase());
  }

  nearMiss(word: string): string | undefined {
    const lower = word.toLowerCase();
    if (word.length < SHORTEST_NAME || this.names.has(lower)) return undefined;
    const candidates: string[] = [];
    for (const change of LENGTH_CHANGES) {
      for (const key of thirds(lower, word.length + change, [0, -1, 1]))
        candidates.push(...(this.byThird.get(key) ?? []));
    }
    return nearMiss(word, candidates);
  }
}

/** Where the thirds of a name of this length would lie in the word. A slip in the first may shift the second. */
function thirds(word: string, length: number, shifts: readonly number[]): string[] {
  const size = Math.floor(length / 3);
  const middles = shifts.map((shift) => `${length}|${word.slice(size + shift, length - size + shift)}`);
  return [`${length}<${word.slice(0, size)}`, `${length}>${word.slice(-size)}`, ...middles];
}
