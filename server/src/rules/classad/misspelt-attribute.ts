import { replaceWith } from "../../text/finding";
import { nearMiss } from "../../text/spelling";
import type { AttributeUse, Expression } from "./expression";
import type { ExpressionRule } from "./rule";

export const misspeltAttribute: ExpressionRule = {
  code: "misspelt-attribute",
  severity: "warning",
  title: "An attribute that is one slip away from a known one",
  explanation:
    "An attribute that no ad has is undefined, without any complaint, and so is most of what is computed from " +
    "it. If the name is your own, declare it under `site` in the settings.",
  example: { wrong: "KeyboardIdel > 900", right: "KeyboardIdle > 900" },
  *check(expression) {
    for (const use of expression.uses()) {
      const intended = intendedAttribute(use, expression);
      if (intended === undefined) continue;
      const message = `${use.name.text} is not a known attribute, so it is undefined. Did you mean ${intended}?`;
      yield { span: use.name, message, fix: replaceWith(intended) };
    }
    for (const node of expression.nodes) {
      if (node.kind !== "select" || node.from.kind !== "reference") continue;
      const { name } = node.from;
      if (!expression.useAt(node.from) || !isSlipForTarget(name.text, expression)) continue;
      yield { span: name, message: `${name.text} names no ad. Did you mean TARGET?`, fix: replaceWith("TARGET") };
    }
  },
};

export function intendedAttribute({ name, kinds }: AttributeUse, { context }: Expression): string | undefined {
  const { scope, names, isMacro } = context;
  if (!scope || names.isKnown(name.text) || isMacro?.(name.text)) return undefined;
  // Where there is only one ad, TARGET is often written for it.
  return names.nearMiss(name.text, kinds.length > 0 ? kinds : [scope.my]);
}

function isSlipForTarget(name: string, { context }: Expression): boolean {
  return !context.names.isKnown(name) && nearMiss(name, ["TARGET"]) !== undefined;
}
