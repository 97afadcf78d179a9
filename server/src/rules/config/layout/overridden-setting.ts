import path from "node:path";
import { linesOf } from "../../../text/source";
import type { ConfigRule } from "../subject";
import { replacedLists } from "./list-replaced";
import { replacements } from "./replacements";
import { atName, placeOf, seeAlso } from "./settings";

export const overriddenSetting: ConfigRule = {
  code: "overridden-setting",
  severity: "information",
  title: "A line that has no effect, because a later one sets the same name",
  explanation:
    "The last definition wins, and macros are expanded only after all files are read, so even the lines in " +
    "between see the later value. Editing this line changes nothing. A default that an `if` in the same file " +
    "overrides is not reported.",
  example: {
    wrong: { "config.d/10-site.conf": "MAX_JOBS_RUNNING = 500\n", "config.d/90-old.conf": "MAX_JOBS_RUNNING = 200\n" },
    right: { "config.d/10-site.conf": "MAX_JOBS_RUNNING = 500\n" },
  },
  *check(subject) {
    for (const replacement of subject.shared(replacements)) {
      const { earlier, later, adjacent } = replacement;
      if (earlier.use || subject.shared(replacedLists).has(replacement)) continue;
      const { source, start } = placeOf(later);
      const sameFile = source === earlier.place.source;
      if (sameFile && !adjacent && !later.use) continue;
      const line = `line ${linesOf(source).positionAt(start).line + 1}`;
      const where = sameFile ? line : `${line} of ${path.basename(source.path)}`;
      yield atName(earlier, {
        message: `This has no effect: ${where} sets ${later.name} again. Change it there, or remove one of the two.`,
        related: [seeAlso(later, "Set again here")],
      });
    }
  },
};
