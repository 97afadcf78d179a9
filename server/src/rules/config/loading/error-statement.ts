import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const errorStatement: ConfigRule = {
  code: "error-statement",
  severity: "error",
  title: "An `error :` line that is reached",
  explanation:
    "It is the configuration's own way to stop HTCondor. It is reported only if every `if` around it is " +
    "surely true.",
  example: {
    wrong: "if version < 99.0\n  error : upgrade first\nendif\n",
    right: "if version < 9.0\n  error : upgrade first\nendif\n",
  },
  check: reporting("error-statement"),
};
