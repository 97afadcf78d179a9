import { traceBack } from "../../rule";
import { moveToOwnLine } from "../../stray-text";
import type { ConfigRule } from "../subject";
import { commentIn, isStrict } from "./stray-text";

export const trailingComment: ConfigRule = {
  code: "trailing-comment",
  severity: "error",
  title: "A comment after a value",
  explanation:
    "`#` begins a comment only at the start of a line. Anywhere else it and the words after it are part of the " +
    "value: a daemon that wants a number or a boolean exits, a list gains items, and a path names another file.",
  example: { wrong: "NEGOTIATOR_INTERVAL = 30 # was 60\n", right: "# was 60\nNEGOTIATOR_INTERVAL = 30\n" },
  evidence: "src/condor_utils/condor_config.cpp, param_integer and param_boolean",
  *check({ assignments }) {
    for (const assignment of assignments) {
      const span = commentIn(assignment);
      if (!span) continue;
      const { name, statement, place } = assignment.definition;
      const comment = statement.value.text.slice(span.start);
      // In free text, #ops or #3 may be meant.
      const isSurelyComment = /^#+\s/.test(comment) || (assignment.knob?.type ?? "string") !== "string";
      const strict = isStrict(assignment);
      yield traceBack(statement.value, {
        span,
        message:
          `This is not a comment but part of the value of ${name}` +
          `${strict ? ", and the daemon that reads it exits" : ""}. Move it to a line of its own.`,
        fix: isSurelyComment ? moveToOwnLine(comment, place.source) : undefined,
        atMost: strict ? assignment.atMost : "warning",
      });
    }
  },
};
