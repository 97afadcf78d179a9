import { showBytes } from "../../text/bytes";
import type { Explanation } from "./explain";
import type { Finding } from "./finding";

const WIDTH = 80;

/** Plain text, for the terminal and the editor: the answer, then the evidence and the cure. */
export function describeExplanation(explanation: Explanation): string {
  const { pool, schedd, job, owner, recordedAt, evidence, cures, also, unchecked } = explanation;
  const when = recordedAt === undefined ? "" : `, as recorded at ${recordedAt}`;
  const sections = [
    wrap(`Job ${job}: ${headline(explanation)}`),
    list("Evidence:", evidence),
    list("What to do:", cures),
    ...also.map((finding) => list(`Also in its way: ${headline(finding)}`, [...finding.evidence, ...finding.cures])),
    list("Not checked:", unchecked),
    wrap(`A job of ${owner} on ${schedd}, in the pool ${pool}${when}.`),
  ];
  return showBytes(sections.filter((section) => section !== "").join("\n\n"));
}

function headline({ cause, certain, answer }: Finding): string {
  return certain || cause === "cannot-tell" ? answer : `${answer} (Likely, not proven.)`;
}

export function list(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : [wrap(title), ...items.map((item) => wrap(item, "  - "))].join("\n");
}

/** Line breaks in an ad's text become spaces, so that it cannot pass for a section of the report. */
export function wrap(text: string, bullet = ""): string {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push((last === undefined ? bullet : " ".repeat(bullet.length)) + word);
  }
  return lines.join("\n");
}
