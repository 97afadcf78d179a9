import { type Fix, replaceWith } from "../../../text/finding";
import { isBareText } from "../../classad/unquoted-string";
import { jobWith } from "../example";
import { aboutValue, type Line, type SubmitRule } from "../subject";
import { soundExpressions } from "./collect";

export const unquotedAttribute: SubmitRule = {
  code: "unquoted-attribute",
  severity: "warning",
  title: "An attribute whose text has no quotes",
  explanation:
    "The value of a `+Name` line is an expression, so a bare word is the name of another attribute. The job has no " +
    "such attribute, and the policy that looks for the text finds undefined.",
  example: { wrong: jobWith("+Project = glacier"), right: jobWith('+Project = "glacier"') },
  *check(subject) {
    for (const { line, expression } of subject.shared(soundExpressions)) {
      const { name, attribute } = line.setting;
      if (attribute === undefined || !isBareText(expression.root, expression)) continue;
      const { text } = line.value;
      const truth = /^(?:yes|no)$/i.test(text) ? replaceWith(String(/^y/i.test(text))) : undefined;
      yield aboutValue(line, {
        message: `${text} is read as an attribute, so ${name} is undefined. ${truth?.title ?? "Put it in double quotes"}.`,
        fix: truth ?? inQuotes(line),
      });
    }
  },
};

/** Nothing, if the text comes from a macro, which may be used elsewhere too. */
export function inQuotes({ setting, value: { text } }: Line): Fix | undefined {
  return setting.statement.value.text === text ? { title: "Put it in double quotes", text: `"${text}"` } : undefined;
}
