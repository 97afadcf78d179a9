import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const invalidCondition: SubmitRule = {
  code: "invalid-condition",
  severity: "error",
  title: "A condition that `if` cannot decide",
  explanation:
    "`if` takes a boolean, a number, `defined NAME` or a test of `version`. Work anything else out first, with " +
    "`$INT()`.",
  example: { wrong: jobWith("if 2 > Cpus", "endif"), right: jobWith("big = 2 > 1", "if $INT(big)", "endif") },
  evidence: "src/condor_utils/condor_config.cpp, Test_config_if_expression",
  check: reporting("condition"),
};
