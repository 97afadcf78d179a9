import { hasUnknown } from "../../../macro/unknown";
import { type Fix, replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { isBareText } from "../../classad/unquoted-string";
import { type FileFinding, traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { parsedTexts, soundExpressions } from "./collect";
import { syntaxFault } from "./syntax-fault";
import type { Written } from "./written";

/** It has no quotes, brackets or operators that would show that an expression was meant. */
const PLAIN_TEXT = /^[\w .,:/@+-]+$/;

export const advertisedValue: ConfigRule = {
  code: "advertised-value",
  severity: "warning",
  title: "An advertised value that is no expression",
  explanation:
    "A macro that `STARTD_ATTRS` or a list like it names goes into the ad as an expression, so text needs double " +
    "quotes. The daemon leaves out a value that does not parse, and takes a bare word for an undefined attribute.",
  example: {
    wrong: "Room = 2.14.b\nSTARTD_ATTRS = $(STARTD_ATTRS) Room\n",
    right: 'Room = "2.14.b"\nSTARTD_ATTRS = $(STARTD_ATTRS) Room\n',
  },
  *check(subject) {
    for (const parsed of subject.shared(parsedTexts)) {
      const fault = parsed.role === "advertised" && syntaxFault(parsed);
      if (!fault) continue;
      const cause = `${parsed.definition.name} is not a valid expression, so it is left out of the ad.`;
      yield PLAIN_TEXT.test(parsed.text.text) && !hasUnknown(parsed.text.text)
        ? needsQuotes(parsed, cause)
        : traceBack(parsed.text, { ...fault, message: `${cause} ${fault.message}` });
    }
    for (const { written, expression } of subject.shared(soundExpressions)) {
      if (written.role !== "advertised" || !isBareText(expression.root, expression)) continue;
      yield needsQuotes(
        written,
        `${written.text.text} is read as an attribute, so ${written.definition.name} is undefined.`,
      );
    }
  },
};

function needsQuotes({ definition }: Written, cause: string): FileFinding | undefined {
  const { value } = definition.statement;
  const truth = { yes: "true", no: "false" }[value.text.toLowerCase()];
  const fix: Fix = truth ? replaceWith(truth) : { title: "Put it in double quotes", text: `"${value.text}"` };
  return traceBack(value, { span: span(0, value.text.length), message: `${cause} ${fix.title}.`, fix });
}
