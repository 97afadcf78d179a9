import { findFunction } from "../../catalog/functions";
import type { Expr } from "../../classad/ast";
import { compilePattern } from "../../classad/regex/pattern";
import { BeyondLimits } from "../../classad/run";
import { hasUnknown } from "../../macro/unknown";
import type { ExpressionRule } from "./rule";

export const invalidPattern: ExpressionRule = {
  code: "invalid-pattern",
  severity: "warning",
  title: "A regular expression that does not compile",
  explanation:
    "`regexp()` and its kin take PCRE patterns, not the shell's wildcards. With one that PCRE refuses, the call " +
    "never matches, and mostly gives error.",
  example: { wrong: 'regexp("*gpu", Machine)', right: 'regexp(".*gpu", Machine)' },
  *check({ nodes }) {
    for (const node of nodes) {
      if (node.kind !== "call") continue;
      const parameters = findFunction(node.name.text)?.parameters ?? [];
      const [pattern, options] = ["pattern", "[options]"].map((name) => node.args[parameters.indexOf(name)]);
      const [source, flags] = [stringOf(pattern), options ? stringOf(options) : ""];
      if (!pattern || source === undefined || flags === undefined || !isInvalidPattern(source, flags)) continue;
      const cure = source.startsWith("*") ? "Write .* for any text." : "Check its brackets and repeats.";
      yield { span: pattern, message: `This is not a valid regular expression, so it never matches. ${cure}` };
    }
  },
};

export function isInvalidPattern(source: string, options: string): boolean {
  try {
    return !hasUnknown(source) && !compilePattern(source, options.toLowerCase().includes("x") ? "x" : "");
  } catch (error) {
    // PCRE has features that our matcher lacks.
    if (error instanceof BeyondLimits) return false;
    throw error;
  }
}

function stringOf(node: Expr | undefined): string | undefined {
  return node?.kind === "literal" && typeof node.value === "string" ? node.value : undefined;
}
