import { traceBack } from "../../rule";
import { aboutPasted } from "../../stray-text";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { strayTextAtMost } from "./refusal";
import { pastedIn } from "./stray";

export const pastedCharacter: SubmitRule = {
  code: "pasted-character",
  severity: "error",
  title: "A character that only looks like a plain one",
  explanation:
    "Web pages and word processors turn quotes, hyphens and spaces into characters that look the same. " +
    "`condor_submit` takes them for letters: a string is no longer one, and the job does not know its options.",
  example: { wrong: jobWith("+Project = \u201cice\u201d"), right: jobWith('+Project = "ice"') },
  evidence: "src/condor_utils/submit_utils.cpp, AssignJobExpr",
  *check(subject) {
    for (const line of subject.lines) {
      const { value } = line.setting.statement;
      const offsets = pastedIn(line);
      const atMost = offsets.length > 0 ? strayTextAtMost(line, subject) : undefined;
      for (const at of offsets) yield traceBack(value, { ...aboutPasted(value.text, at), atMost });
    }
  },
};
