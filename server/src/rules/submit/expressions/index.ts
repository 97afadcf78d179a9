import { CLASSAD_RULES } from "../../classad";
import type { ExpressionRule } from "../../classad/rule";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { soundExpressions, whereTyped } from "./collect";
import { expressionSyntax } from "./expression-syntax";
import { impossibleRequirements } from "./impossible-requirements";
import { macroAsAttribute } from "./macro-as-attribute";
import { unquotedAttribute } from "./unquoted-attribute";

export const EXPRESSION_RULES: readonly SubmitRule[] = [
  expressionSyntax,
  unquotedAttribute,
  macroAsAttribute,
  impossibleRequirements,
  ...CLASSAD_RULES.map(forSubmitFile),
];

function forSubmitFile(rule: ExpressionRule): SubmitRule {
  return {
    ...rule,
    example: { ...rule.example, wrong: asRequirements(rule.example.wrong), right: asRequirements(rule.example.right) },
    *check(subject) {
      for (const { line, expression } of subject.shared(soundExpressions)) {
        for (const finding of rule.check(expression)) yield whereTyped(line, finding);
      }
    },
  };
}

/** The examples are a slot's view, in which the two ads are the other way round. */
function asRequirements(example: string): string {
  return jobWith(
    `requirements = ${example.replace(/\b(?:MY|TARGET)\./g, (side) => (side === "MY." ? "TARGET." : "MY."))}`,
  );
}
