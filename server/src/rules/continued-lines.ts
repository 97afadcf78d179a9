import type { Place } from "../text/source";

/** The physical lines of a statement after its first, trimmed. */
export function continuedLinesAt(place: Place): (Place & { readonly text: string })[] {
  const typed = place.source.text.slice(place.start, place.end);
  return [...typed.matchAll(/(\n[ \t]*)(\S.*)/g)].map(({ 1: indent = "", 2: line = "", index }) => {
    const start = place.start + index + indent.length;
    const text = line.trimEnd();
    return { source: place.source, start, end: start + text.length, text };
  });
}
