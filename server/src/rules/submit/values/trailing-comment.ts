import { traceBack } from "../../rule";
import { moveToOwnLine } from "../../stray-text";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { strayTextAtMost } from "./refusal";
import { commentIn } from "./stray";

export const trailingComment: SubmitRule = {
  code: "trailing-comment",
  severity: "error",
  title: "A comment after a value",
  explanation:
    "`#` begins a comment only at the start of a line. Anywhere else it and the words after it are part of the " +
    "value: `condor_submit` refuses a number or an expression, a list gains items, and a path names another file.",
  example: { wrong: jobWith("request_cpus = 4 # one a thread"), right: jobWith("# one a thread", "request_cpus = 4") },
  evidence: "src/condor_utils/submit_utils.cpp, AssignJobExpr and submit_param_long_exists",
  *check(subject) {
    for (const line of subject.lines) {
      const span = commentIn(line);
      if (!span) continue;
      const { name, statement } = line.setting;
      const comment = statement.value.text.slice(span.start);
      const atMost = strayTextAtMost(line, subject);
      // In free text, #ops or #3 may be meant.
      const isFreeText = /^(?:string|arguments|environment)$/.test(line.command?.type ?? "string");
      const isSurelyComment = atMost === undefined || !isFreeText || /^#+\s/.test(comment);
      yield traceBack(statement.value, {
        span,
        message: `This is not a comment but part of the value of ${name}. Move it to a line of its own.`,
        fix: isSurelyComment ? moveToOwnLine(comment, subject.description.source) : undefined,
        atMost,
      });
    }
  },
};
