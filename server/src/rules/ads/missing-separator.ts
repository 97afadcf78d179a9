import { type AdRule, faultsOf } from "./subject";

export const missingSeparator: AdRule = {
  code: "missing-separator",
  severity: "error",
  title: "Two attributes with nothing between them",
  explanation: "Within brackets, the end of a line ends nothing. Attributes are separated by `;`, or in JSON by `,`.",
  example: { wrong: "[\n  Cpus = 4\n  Memory = 8192\n]\n", right: "[\n  Cpus = 4;\n  Memory = 8192\n]\n" },
  evidence: "src/classad/source.cpp, ClassAdParser::parseClassAd",
  check: (subject) => faultsOf(subject, "separator"),
};
