import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const macroCycle: SubmitRule = {
  code: "macro-cycle",
  severity: "error",
  title: "Macros that refer to each other",
  explanation:
    "A macro may refer to its own earlier value, but not to itself by way of another. `condor_submit` never " +
    "finishes expanding it.",
  example: {
    wrong: jobWith("a = $(b)", "b = $(a)", "arguments = $(a)"),
    right: jobWith("a = $(b)", "b = 1", "arguments = $(a)"),
  },
  evidence: "src/condor_utils/config.cpp, expand_macro",
  check: reporting("cycle"),
};
