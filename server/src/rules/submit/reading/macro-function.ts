import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const macroFunction: SubmitRule = {
  code: "macro-function",
  severity: "error",
  title: "A macro function that cannot be worked out",
  explanation: "`condor_submit` gives up when a function such as `$INT()` or `$CHOICE()` cannot use its arguments.",
  example: {
    wrong: jobWith("size = large", "arguments = $INT(size)"),
    right: jobWith("size = 2 * 4", "arguments = $INT(size)"),
  },
  evidence: "src/condor_utils/config.cpp, evaluate_macro_func",
  check: reporting("function"),
};
