import { nearMiss } from "../../../text/spelling";

/** Each search goes through all the names, so only so many keep a check linear. */
const MOST_SEARCHES = 50;

/** Finds the one of `names` that a word is a slip for. */
export function slipFinder(names: readonly string[]): (word: string) => string | undefined {
  let searches = 0;
  return (word) => (++searches > MOST_SEARCHES ? undefined : nearMiss(word, names));
}
