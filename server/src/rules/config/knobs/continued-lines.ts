import type { Place } from "../../../text/source";
import type { Assignment } from "../subject";

/** The physical lines of an assignment after its first, trimmed. */
export function continuedLines({
  definition: { place, statement },
}: Assignment): (Place & { readonly text: string })[] {
  if (statement.operator === "@=") return [];
  const typed = place.source.text.slice(place.start, place.end);
  return [...typed.matchAll(/(\n[ \t]*)(\S.*)/g)].map(({ 1: indent = "", 2: line = "", index }) => {
    const start = place.start + index + indent.length;
    const text = line.trimEnd();
    return { source: place.source, start, end: start + text.length, text };
  });
}
