import { TextDocument } from "vscode-languageserver-textdocument";
import { NEWEST } from "../../../../server/src/catalog/release";
import { Vocabulary } from "../../../../server/src/catalog/vocabulary";
import { SubmitDescription } from "../../../../server/src/submit/description";
import { HOST } from "../../../support/evaluation";
import { cursorIn, mark, unmark } from "../../../support/marks";

/** A submit file and the offset of its cursor: what a feature takes. `beside` has other files' texts, by path. */
export function at(marked, { release = NEWEST, beside = undefined as Record<string, string> | undefined } = {}) {
  const files = beside && {
    read: (path) => (path in beside ? { path, text: beside[path] } : "missing"),
    list: () => undefined,
  };
  const source = { path: "/jobs/job.sub", text: unmark(marked) };
  const description = new SubmitDescription(source, { host: { ...HOST, release }, files });
  return [{ description, vocabulary: new Vocabulary(release) }, cursorIn(marked)] as const;
}

/** The text with these ranges marked in place of its own marks. */
export function withRanges(marked, ranges) {
  const document = TextDocument.create("", "", 0, unmark(marked));
  const spans = ranges.map(({ start, end }) => ({ start: document.offsetAt(start), end: document.offsetAt(end) }));
  return mark(unmark(marked), ...spans);
}
