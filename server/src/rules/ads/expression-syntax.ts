import type { WrittenAttribute } from "../../classad/document/model";
import type { WrittenValue } from "../../classad/document/value";
import { parseExpression } from "../../classad/parser";
import type { Finding } from "../../text/finding";
import type { FileFinding } from "../rule";
import { type AdRule, attributesOf } from "./subject";

type Details = Omit<FileFinding, "source">;

/** The number in `2GB`. */
const NUMBER = /^\d+(?:\.\d+)?(?=[a-z.])/i;
/** After an operator or an opening bracket it would go on, and fail. */
const STOPS_READING = /^[^-+*/%^&|<>?.([]|^\.\d/;

export const expressionSyntax: AdRule = {
  code: "expression-syntax",
  severity: "error",
  title: "An expression that does not parse",
  explanation:
    "The value of an attribute is a ClassAd expression, so text needs double quotes around it. In the old " +
    "form HTCondor drops whatever follows a whole expression, so that `Memory = 2 GB` is 2: that is a warning.",
  example: { wrong: "Cmd = /bin/sleep\n", right: 'Cmd = "/bin/sleep"\n' },
  evidence: "src/condor_utils/compat_classad.cpp, InsertFromFile",
  *check(subject) {
    const { source, cut, ad } = subject;
    for (const attribute of attributesOf(subject)) {
      const finding = faultIn(attribute, ad?.form === "old");
      if (finding && !(cut && attribute.end >= cut.start)) yield { ...finding, source };
    }
  },
};

function faultIn({ name, value }: WrittenAttribute, isOld: boolean): Details | undefined {
  const { fault, written } = value;
  if (!fault) return undefined;
  if (written === "") return { span: name, message: `${name.text} has no value. For an empty string, write "".` };
  if (isOld && written.includes("\r")) {
    return { span: name, message: "The lines end in CR alone. Save the file with LF or CRLF." };
  }
  const cause = /^\/[^"]*$/.test(written) ? "If it is a path, put it in double quotes." : fault.message;
  const finding = { ...fault, message: `${name.text} is not a valid expression. ${cause}` };
  return (isOld ? overlooked(value, finding) : undefined) ?? finding;
}

/** In the old form, HTCondor takes as much of the line as makes an expression, and drops the rest without a word. */
function overlooked({ start, written }: WrittenValue, finding: Finding): Details | undefined {
  const at = finding.span.start - start;
  const length = at + (NUMBER.exec(written.slice(at))?.[0].length ?? 0);
  const [taken, rest] = [written.slice(0, length), written.slice(length)];
  if (!STOPS_READING.test(rest) || parseExpression(taken).findings.length > 0) return undefined;
  if (rest === ";") {
    const message = "Outside brackets, the end of the line ends an attribute. Leave out the semicolon.";
    return { ...finding, message, atMost: "information", fix: { title: "Remove the semicolon", text: "" } };
  }
  if (rest.startsWith("#")) {
    const message = "This is no comment: it works only since HTCondor stops reading here. Give it a line of its own.";
    return { ...finding, message, atMost: "information" };
  }
  return { ...finding, message: `${finding.message} (HTCondor drops the rest of the line.)`, atMost: "warning" };
}
