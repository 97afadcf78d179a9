import { hasUnknown } from "../../../macro/unknown";
import { KIB, parseSize } from "../../../submit/sizes";
import { traceBack } from "../../rule";
import { jobWith } from "../example";
import { aboutValue, type Details, type Line, type SubmitRule } from "../subject";
import { hasStrayText } from "../values/stray";
import { isRefusedExpression, parsedLines } from "./collect";
import { inQuotes } from "./unquoted-attribute";

/** It has no quotes, brackets or operators that would show that an expression was meant. */
const PLAIN_TEXT = /^[\w .,:/@+-]+$/;

export const expressionSyntax: SubmitRule = {
  code: "expression-syntax",
  severity: "error",
  title: "An expression that does not parse",
  explanation:
    "After its macros are expanded, this value is not a ClassAd expression. The value of a `+Name` line is one too, " +
    "so text needs double quotes there. A size is a number with `KB`, `MB`, `GB` or `TB`, or an expression without.",
  example: {
    wrong: jobWith("requirements = Cpus > 4 and HasDocker"),
    right: jobWith("requirements = Cpus > 4 && HasDocker"),
  },
  evidence: "src/condor_utils/submit_utils.cpp, AssignJobExpr",
  *check(subject) {
    for (const [line, { fault }] of subject.shared(parsedLines)) {
      if (!fault || hasStrayText(line)) continue;
      const atMost = isRefusedExpression(line, subject) ? line.atMost : "warning";
      const plainer = unquotedText(line) ?? unitOnCount(line);
      const badUnit = line.command?.type === "size" ? parseSize(line.value.text, KIB).fault : undefined;
      const finding = badUnit ?? {
        ...fault,
        message: `${line.setting.name} is not a valid expression. ${fault.message}`,
      };
      yield plainer ? aboutValue(line, { ...plainer, atMost }) : traceBack(line.value, { ...finding, atMost });
    }
  },
};

function unitOnCount({ setting, command, value }: Line): Details | undefined {
  if (command?.name !== "request_<name>" || parseSize(value.text, KIB).unit === undefined) return undefined;
  return { message: `${setting.name} asks for a custom resource, which is counted without a unit.` };
}

function unquotedText(line: Line): Details | undefined {
  const { setting, command, value } = line;
  const takesText = setting.attribute !== undefined || command?.name.endsWith("_reason");
  if (!takesText || !PLAIN_TEXT.test(value.text) || hasUnknown(value.text) || /^\d+\s*[a-z]+$/i.test(value.text))
    return undefined;
  return { message: `${setting.name} takes an expression, so text needs double quotes.`, fix: inQuotes(line) };
}
