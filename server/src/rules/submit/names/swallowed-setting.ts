import { findSubmitCommand } from "../../../catalog/submit-commands";
import { continuedLinesAt } from "../../continued-lines";
import { findingAt } from "../../rule";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";

const QUEUE = /^queue(?:\s+\d+)?$|^queue\s.*\b(?:in|from|matching)\b/i;
/** Arguments and environments hold `name=value` too, but without the spaces. */
const SETTING = /^(\+?[\w.]+)\s+=(?![=?!])/;

export const swallowedSetting: SubmitRule = {
  code: "swallowed-setting",
  severity: "warning",
  title: "A continuation that swallows the next statement",
  explanation:
    "A line that ends in `\\` is joined to the next, whatever that is. The next command is then never given, and " +
    "its text ends up in this value. It happens when a list loses its last item.",
  example: {
    wrong: jobWith("arguments = --fast \\", "request_cpus = 4"),
    right: jobWith("arguments = --fast", "request_cpus = 4"),
  },
  *check({ lines }) {
    for (const { name, statement, place } of lines.map(({ setting }) => setting)) {
      if (statement.operator === "@=") continue;
      for (const line of continuedLinesAt(place)) {
        const [, next = ""] = SETTING.exec(line.text) ?? [];
        if (!QUEUE.test(line.text) && !next.startsWith("+") && !findSubmitCommand(next)) continue;
        yield findingAt(line, {
          message: `The line before ends in \\, so this one is part of the value of ${name}. Remove that \\.`,
        });
      }
    }
  },
};
