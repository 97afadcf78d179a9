/** HTCondor's two ways of writing a list of words as one string. */

/** The old way has no quoting. */
export function splitOldArguments(text: string): string[] {
  return text.split(/[ \t\r\n]+/).filter(Boolean);
}

/** Single quotes keep blanks, and `''` inside them is a quote. Gives nothing if one is never closed. */
export function splitArguments(text: string): string[] | undefined {
  if (text.split("'").length % 2 === 0) return undefined;
  const words = text.match(/(?:[^ \t\r\n']+|'[^']*')+/g) ?? [];
  return words.map((word) => word.replace(/(?:'[^']*')+/g, (quoted) => quoted.slice(1, -1).replaceAll("''", "'")));
}

export function joinArguments(words: readonly string[]): string {
  return words.map((word) => word.replace(/[ \t\r\n']+|^$/g, (run) => `'${run.replaceAll("'", "''")}'`)).join(" ");
}
