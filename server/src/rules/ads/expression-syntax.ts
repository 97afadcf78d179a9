import type { WrittenAttribute } from "../../classad/document/model";
import type { Finding } from "../../text/finding";
import { type AdRule, attributesOf } from "./subject";

export const expressionSyntax: AdRule = {
  code: "expression-syntax",
  severity: "error",
  title: "An expression that does not parse",
  explanation: "The value of an attribute is a ClassAd expression, so text needs double quotes around it.",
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

function faultIn({ name, value }: WrittenAttribute, isOld: boolean): Finding | undefined {
  const { fault, written } = value;
  if (!fault) return undefined;
  if (written === "") return { span: name, message: `${name.text} has no value. For an empty string, write "".` };
  if (isOld && written.includes("\r")) {
    return { span: name, message: "The lines end in CR alone. Save the file with LF or CRLF." };
  }
  const rest = written.slice(fault.span.start - value.start);
  if (isOld && rest === ";") {
    const message = "Outside brackets, the end of the line ends an attribute. Leave out the semicolon.";
    return { span: fault.span, message, fix: { title: "Remove the semicolon", text: "" } };
  }
  const cause = /^\/[^"]*$/.test(written) ? "If it is a path, put it in double quotes." : fault.message;
  return { ...fault, message: `${name.text} is not a valid expression. ${cause}` };
}
