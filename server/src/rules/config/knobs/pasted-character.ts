import { traceBack } from "../../rule";
import { aboutPasted } from "../../stray-text";
import type { ConfigRule } from "../subject";
import { isStrict, pastedIn } from "./stray-text";

export const pastedCharacter: ConfigRule = {
  code: "pasted-character",
  severity: "error",
  title: "A character that only looks like a plain one",
  explanation:
    "Web pages and word processors turn quotes, hyphens and spaces into characters that look the same. HTCondor " +
    "takes them for letters: a number is no longer one, and a host name or a path no longer matches.",
  example: { wrong: "NEGOTIATOR_INTERVAL = \u00a030\n", right: "NEGOTIATOR_INTERVAL = 30\n" },
  evidence: "src/condor_utils/condor_config.cpp, param_integer and param_boolean",
  *check({ assignments }) {
    for (const assignment of assignments) {
      const { value } = assignment.definition.statement;
      for (const at of pastedIn(assignment)) {
        yield traceBack(value, {
          ...aboutPasted(value.text, at),
          atMost: isStrict(assignment) ? assignment.atMost : "warning",
        });
      }
    }
  },
};
