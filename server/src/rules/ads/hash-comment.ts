import { type AdRule, faultsOf } from "./subject";

export const hashComment: AdRule = {
  code: "hash-comment",
  severity: "error",
  title: "A # comment among bracketed ads",
  explanation:
    "Bracketed ads take `//` and `/* */` comments. `#` is no token of theirs, so reading stops there, and the " +
    "ads after it are lost.",
  example: { wrong: '# Queue\n[ Name = "Idle"; ]\n', right: '// Queue\n[ Name = "Idle"; ]\n' },
  evidence: "src/classad/lexer.cpp, Lexer::LoadToken",
  check: (subject) => faultsOf(subject, "hash-comment"),
};
