import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const errorStatement: SubmitRule = {
  code: "error-statement",
  severity: "error",
  title: "An `error` statement that is reached",
  explanation: "`condor_submit` prints the statement's text and submits nothing.",
  example: { wrong: jobWith("error : not ready"), right: jobWith("if false", "  error : not ready", "endif") },
  evidence: "src/condor_utils/config.cpp, Parse_macros",
  check: reporting("error-statement"),
};
