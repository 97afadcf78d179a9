import { type AdRule, faultsOf } from "./subject";

export const adSyntax: AdRule = {
  code: "ad-syntax",
  severity: "error",
  title: "Text in an ad file that is neither an ad nor an attribute",
  explanation:
    "An ad is either lines of `Name = value` with a blank line after them, or `[ Name = value; ... ]`, or a JSON " +
    "object. HTCondor drops an ad that it cannot read, and often the rest of the file with it. What it " +
    "reads but other programs do not, such as a comment in JSON, is a warning.",
  example: { wrong: 'Name = "a"\nCpus 4\n', right: 'Name = "a"\nCpus = 4\n' },
  evidence: "src/condor_utils/compat_classad.cpp, InsertFromFile",
  *check(subject) {
    yield* faultsOf(subject, "syntax", "unclosed");
    for (const finding of faultsOf(subject, "tolerated")) yield { ...finding, atMost: "warning" };
  },
};
