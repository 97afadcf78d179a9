import type { Configuration } from "../../config/configuration";
import { flatten } from "../../macro/statements";
import { span } from "../../text/span";
import { type Rule, traceBack } from "../rule";

export const configSyntax: Rule<Configuration> = {
  code: "config-syntax",
  severity: "error",
  explanation: "HTCondor cannot read this line or block. Every daemon and tool that loads the file stops there.",
  *check({ file }) {
    const { source } = file;
    for (const finding of file.findings) yield { source, ...finding };
    for (const statement of flatten(file.statements)) {
      // HTCondor passes over a [Section] heading.
      if (statement.kind === "other" && !/^\[\S*$/.test(statement.content.text)) {
        yield { source, span: statement, message: "Expected NAME = value. Does the line before lack a \\ at its end?" };
      } else if (statement.kind === "assignment" && !/^[\w./]+$|\$/.test(statement.name.text)) {
        const { name } = statement;
        const message = "A name is made of letters, digits, _ and dots, and stands before the =.";
        yield traceBack(name, { span: span(0, name.text.length), message });
      }
    }
  },
};
