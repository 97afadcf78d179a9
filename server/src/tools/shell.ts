import type { CommandLine } from "./call";

/** The command as text that a POSIX shell splits back into the same words. */
export function toShell({ program, args }: CommandLine): string {
  return [program, ...args].map(quoteWord).join(" ");
}

export function quoteWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
