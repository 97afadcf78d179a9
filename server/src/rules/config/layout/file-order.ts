import path from "node:path";
import type { Source } from "../../../text/source";
import { type FileFinding, findingAt } from "../../rule";
import type { ConfigRule, Subject } from "../subject";
import { filesIn, firstLineOf } from "./folders";
import { replacements } from "./replacements";
import { placeOf } from "./settings";

export const fileOrder: ConfigRule = {
  code: "file-order",
  severity: "warning",
  title: "Numbered files that are not read in the order of their numbers",
  explanation:
    "HTCondor sorts the names in `LOCAL_CONFIG_DIR` character by character, so `9-x` comes after `10-y`, and " +
    "`100-z` before `20-w`. Give all the numbers the same width. It is a warning where a file thereby " +
    "overrides one with a higher number, and otherwise information.",
  example: {
    wrong: { "config.d/9-base.conf": "MAX_JOBS_RUNNING = 200\n", "config.d/10-site.conf": "MAX_JOBS_RUNNING = 500\n" },
    right: { "config.d/09-base.conf": "MAX_JOBS_RUNNING = 200\n", "config.d/10-site.conf": "MAX_JOBS_RUNNING = 500\n" },
  },
  *check(subject) {
    const { configuration } = subject;
    for (const { earlier, later } of subject.shared(replacements)) {
      const [first, second] = [placeOf(earlier).source, placeOf(later).source];
      const reversed = path.dirname(first.path) === path.dirname(second.path) && numberOf(first) > numberOf(second);
      if (reversed && [first, second].every((source) => subject.shared(listedFiles).has(source)))
        yield misordered(first, second, `, and overrides its ${later.name}`);
    }
    for (const { path: folder } of configuration.reading.directories) {
      const files = filesIn(configuration, folder).filter((source) => !Number.isNaN(numberOf(source)));
      for (const [index, second] of files.entries()) {
        const first = files[index - 1];
        if (first && numberOf(first) > numberOf(second)) yield { ...misordered(first, second), atMost: "information" };
      }
    }
  },
};

function listedFiles({ configuration }: Subject): Set<Source> {
  return new Set(filesIn(configuration));
}

/** NaN, which is neither more nor less than any number, if the name begins with none. */
function numberOf(source: Source): number {
  return Number(/^\d+/.exec(path.basename(source.path))?.[0]);
}

function misordered(first: Source, second: Source, consequence = ""): FileFinding {
  return findingAt(firstLineOf(second), {
    message:
      `${path.basename(second.path)} is read after ${path.basename(first.path)}${consequence}. ` +
      "Names are sorted as text, so pad the numbers with zeros to one width.",
    related: [{ place: firstLineOf(first), message: "Read earlier" }],
  });
}
