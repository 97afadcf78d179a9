import { findKnob, withoutPrefix } from "../../../catalog/knobs";
import { parseExpression } from "../../../classad/parser";
import { bordersUnknown } from "../../../macro/unknown";
import type { Span } from "../../../text/span";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";

export const expressionSyntax: ConfigRule = {
  code: "expression-syntax",
  severity: "error",
  title: "An expression that does not parse",
  explanation:
    "After its macros are expanded, this value is not a ClassAd expression. condor_config_val accepts it, " +
    "but the daemon that needs it exits or goes on without the policy.",
  example: { wrong: "START = (KeyboardIdle > 900\n", right: "START = (KeyboardIdle > 900)\n" },
  *check({ configuration }) {
    for (const { statement, raw } of configuration.reading.definitions) {
      const name = statement.name.text;
      if (!findKnob(withoutPrefix(name))?.scope) continue;
      const value = configuration.expand(raw);
      if (value.text.trim() === "") continue;
      const [finding] = parseExpression(value.text).findings;
      if (!finding || mayBeCausedByUnknown(value.text, finding.span)) continue;
      yield traceBack(value, { ...finding, message: `${name} is not a valid expression. ${finding.message}` });
    }
  },
};

/** An unknown macro may hold an operator or nothing, but hardly the other half of a bracket. */
function mayBeCausedByUnknown(text: string, fault: Span): boolean {
  return text[fault.start] !== "(" && bordersUnknown(text, fault);
}
