import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const invalidCondition: ConfigRule = {
  code: "invalid-condition",
  severity: "error",
  title: "An `if` that HTCondor cannot decide",
  explanation:
    "After its macros are expanded, a condition must be `true`, `false`, a number, `defined NAME` or a test " +
    "of `version`, with an optional `!`. It is no ClassAd expression. To test one, put it in a macro and " +
    "write `if $INT(MACRO)`.",
  example: {
    wrong: "CORES = 8\nif $(CORES) > 4\n  NUM_CPUS = 4\nendif\n",
    right: "CORES = 8\nIS_LARGE = $(CORES) > 4\nif $INT(IS_LARGE)\n  NUM_CPUS = 4\nendif\n",
  },
  check: reporting("condition"),
};
