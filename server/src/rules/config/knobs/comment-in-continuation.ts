import { findingAt } from "../../rule";
import type { ConfigRule } from "../subject";
import { continuedLines } from "./continued-lines";

export const commentInContinuation: ConfigRule = {
  code: "comment-in-continuation",
  severity: "warning",
  title: "A comment that ends a continued value",
  explanation:
    "Inside a continued value HTCondor drops a comment but for its last character. If that is a `\\`, the value goes " +
    "on. Any other character is added to the value, which ends there.",
  example: {
    wrong: "FLOCK_TO = a.example.org, \\\n# b.example.org\n",
    right: "FLOCK_TO = a.example.org\n# b.example.org\n",
  },
  *check({ assignments }) {
    for (const assignment of assignments) {
      const last = continuedLines(assignment).at(-1);
      if (!last?.text.startsWith("#") || last.text.endsWith("\\")) continue;
      yield findingAt(last, {
        message:
          `This comment ends the value of ${assignment.definition.name} and leaves its last character, ${last.text.slice(-1)}, in it. ` +
          "End the comment with \\ if the value goes on, or else remove the \\ before it.",
        atMost: assignment.atMost,
      });
    }
  },
};
