import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const notRead: SubmitRule = {
  code: "not-read",
  severity: "warning",
  title: "A value that is too large, and so is not checked",
  explanation: "Poolkeeper expands no value beyond 1 MiB. It counts as unknown.",
  example: { wrong: jobWith("a = 1", ...Array<string>(7).fill(`a = ${"$(a)".repeat(10)}`)), right: jobWith("a = 1") },
  check: reporting("too-large"),
};
