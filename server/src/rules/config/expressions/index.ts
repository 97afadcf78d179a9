import { CLASSAD_RULES } from "../../classad";
import type { ExpressionRule } from "../../classad/rule";
import type { ConfigRule } from "../subject";
import { advertisedValue } from "./advertised-value";
import { soundExpressions, whereTyped } from "./collect";
import { expressionSyntax } from "./expression-syntax";
import { macroAsAttribute } from "./macro-as-attribute";
import { transformSyntax } from "./transform-syntax";

export const EXPRESSION_RULES: readonly ConfigRule[] = [
  expressionSyntax,
  advertisedValue,
  transformSyntax,
  macroAsAttribute,
  ...CLASSAD_RULES.map(forConfiguration),
];

function forConfiguration(rule: ExpressionRule): ConfigRule {
  return {
    ...rule,
    example: { ...rule.example, wrong: `START = ${rule.example.wrong}\n`, right: `START = ${rule.example.right}\n` },
    *check(subject) {
      for (const { written, expression } of subject.shared(soundExpressions)) {
        if (rule.byRelease && written.definition.status === "skipped") continue;
        for (const finding of rule.check(expression)) yield whereTyped(written, finding);
      }
    },
  };
}
