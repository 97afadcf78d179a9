import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const queueSyntax: SubmitRule = {
  code: "queue-syntax",
  severity: "error",
  title: "A queue statement that cannot be read",
  explanation:
    "It is `queue`, then a count if there is one, then any variables with `in`, `from` or `matching` and their " +
    "items. A list in parentheses may run over several lines, and ends at a line that begins with `)`.",
  example: { wrong: "executable = /bin/true\nqueue 5 jobs\n", right: "executable = /bin/true\nqueue 5\n" },
  evidence: "src/condor_utils/submit_utils.cpp, parse_queue_args",
  check: reporting("queue"),
};
