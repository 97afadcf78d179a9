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
