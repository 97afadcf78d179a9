/** Tests mark a stretch of text as «this», and the cursor as ‸. No language of ours uses these characters. */

export function mark(text, ...spans) {
  let marked = text;
  for (const { start, end } of spans.toSorted((a, b) => b.start - a.start)) {
    marked = `${marked.slice(0, start)}«${marked.slice(start, end)}»${marked.slice(end)}`;
  }
  return marked;
}

export const unmark = (text) => text.replace(/[«»‸]/g, "");

export const cursorIn = (text) => text.replace(/[«»]/g, "").indexOf("‸");
