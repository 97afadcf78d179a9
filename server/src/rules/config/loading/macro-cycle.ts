import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const macroCycle: ConfigRule = {
  code: "macro-cycle",
  severity: "error",
  title: "Macros that refer to each other",
  explanation:
    "HTCondor has no check for this: a daemon that needs the value never finishes expanding it. `A = $(A) " +
    "more` is no cycle, since it means the earlier value.",
  example: {
    wrong: "LOWPORT = $(HIGHPORT)\nHIGHPORT = $(LOWPORT)\n",
    right: "LOWPORT = 9600\nHIGHPORT = $(LOWPORT) + 100\n",
  },
  evidence: "src/condor_utils/config.cpp, expand_macro: it replaces references until there are none",
  check: reporting("cycle"),
};
