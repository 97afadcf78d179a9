export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 60) return `${Math.round(seconds)} s`;
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return count(Math.round(minutes / (24 * 60)), "day");
  return minutes % 60 === 0 ? `${minutes / 60} h` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The first few of the names, and how many more there are. */
export function someOf(names: readonly string[], shown = 10): string {
  const rest = names.length - shown;
  return names.slice(0, shown).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `idleMinutes` is "idle minutes", and `memoryGiB` "memory gib". */
export function wordsOf(key: string): string {
  return key.replace(/(?<=[a-z\d])(?=[A-Z][A-Za-z])/g, " ").toLowerCase();
}

/** `priorityFactor` is `priority-factor`. */
export function dashed(key: string): string {
  return wordsOf(key).replaceAll(" ", "-");
}
