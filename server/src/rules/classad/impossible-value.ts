import type { Attribute } from "../../catalog/attributes";
import type { ExprOf } from "../../classad/ast";
import { hasUnknown } from "../../macro/unknown";
import { type Finding, replaceWith } from "../../text/finding";
import { nearMiss } from "../../text/spelling";
import type { ExpressionRule } from "./rule";
import { knownString } from "./values";

export const impossibleValue: ExpressionRule = {
  code: "impossible-value",
  severity: "warning",
  title: "A value that the attribute never takes",
  explanation:
    "Attributes such as `State`, `Activity` and `JobStatus` take one of a few fixed values, so a comparison with " +
    "any other always comes out the same. `==` overlooks the case of letters, but `=?=` and `=!=` do not.",
  example: { wrong: 'Activity == "Running"', right: 'Activity == "Busy"' },
  *check(expression) {
    for (const { node, one, other } of expression.equalities()) {
      const attribute = expression.useAt(other)?.attribute;
      if (one.kind !== "literal" || !attribute) continue;
      const caseCounts = node.operator === "=?=" || node.operator === "=!=";
      const finding = attribute.type === "string" ? checkString(one, attribute, caseCounts) : checkCode(one, attribute);
      if (finding) yield finding;
    }
  },
};

function checkString(literal: ExprOf<"literal">, attribute: Attribute, caseCounts: boolean): Finding | undefined {
  const { value } = literal;
  if (typeof value !== "string" || value === "" || hasUnknown(value)) return undefined;
  const spelt = knownString(value, attribute);
  if (spelt !== undefined) {
    if (!caseCounts || spelt === value) return undefined;
    const message = `=?= and =!= mind the case of letters, and ${attribute.name} is spelt "${spelt}".`;
    return { span: literal, message, fix: replaceWith(`"${spelt}"`) };
  }
  if (!attribute.values) return checkOpenSet(literal, value, attribute);
  const choices = attribute.values.map((each) => String(each.value));
  const begun = choices.filter((choice) => choice.toLowerCase().startsWith(value.toLowerCase()));
  const intended = nearMiss(value, choices) ?? (begun.length === 1 ? begun[0] : undefined);
  return {
    span: literal,
    message: `${attribute.name} is never "${value}". It is one of ${choices.join(", ")}.`,
    fix: intended === undefined ? undefined : replaceWith(`"${intended}"`),
  };
}

/** Any value is possible, so only a slip for a common one is reported. */
function checkOpenSet(literal: ExprOf<"literal">, value: string, attribute: Attribute): Finding | undefined {
  const intended = nearMiss(value, attribute.examples ?? []);
  if (intended === undefined) return undefined;
  const message = `"${value}" is not a known value of ${attribute.name}. Did you mean "${intended}"?`;
  return { span: literal, message, fix: replaceWith(`"${intended}"`) };
}

function checkCode(literal: ExprOf<"literal">, { name, values }: Attribute): Finding | undefined {
  const { value } = literal;
  if (typeof value !== "bigint" || !values || values.some((each) => each.value === Number(value))) return undefined;
  const choices = values.map((each) => `${each.value} (${each.meaning})`).join(", ");
  return { span: literal, message: `${name} is never ${value}. It is one of ${choices}.` };
}
