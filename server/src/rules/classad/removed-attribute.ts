import { formatRelease } from "../../catalog/release";
import { replaceWith } from "../../text/finding";
import type { ExpressionRule } from "./rule";

export const removedAttribute: ExpressionRule = {
  code: "removed-attribute",
  severity: "warning",
  title: "An attribute that this release no longer sets",
  explanation: "It is now always undefined, and so is most of what is computed from it.",
  example: { wrong: "TARGET.CkptArch == Arch", right: 'Arch == "X86_64"' },
  byRelease: true,
  *check(expression) {
    const { release } = expression.context.names.vocabulary;
    for (const { name, attribute } of expression.uses()) {
      if (attribute?.removed === undefined || release < attribute.removed) continue;
      const { removed, replacedBy } = attribute;
      const cure = replacedBy ? `Use ${replacedBy}.` : "Take out the test that uses it.";
      yield {
        span: name,
        message: `${attribute.name} has been undefined since HTCondor ${formatRelease(removed)}. ${cure}`,
        fix: replacedBy ? replaceWith(replacedBy) : undefined,
      };
    }
  },
};
