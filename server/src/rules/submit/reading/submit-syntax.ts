import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const submitSyntax: SubmitRule = {
  code: "submit-syntax",
  severity: "error",
  title: "A line that is no statement",
  explanation:
    "Each line is `name = value`, a comment, `queue`, or one of `if`, `include`, `use`, `error` and `warning`. " +
    "`condor_submit` stops at any other, and submits nothing.",
  example: { wrong: jobWith("request_cpus 4"), right: jobWith("request_cpus = 4") },
  evidence: "src/condor_utils/config.cpp, Parse_macros",
  check: reporting("syntax"),
};
