import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const configSyntax: ConfigRule = {
  code: "config-syntax",
  severity: "error",
  title: "A line or block that HTCondor cannot read",
  explanation:
    "Every daemon and tool that loads the file stops at this line. The usual causes are a missing `=`, a list " +
    "whose line lacks its `\\`, and an `if` or `@=` block that is never closed.",
  example: {
    wrong: "ALLOW_READ = a.example.org,\n  b.example.org\n",
    right: "ALLOW_READ = a.example.org, \\\n  b.example.org\n",
  },
  check: reporting("syntax"),
};
