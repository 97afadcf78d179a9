import type { ParsedExpression } from "../../../classad/parser";
import { bordersUnknown } from "../../../macro/unknown";
import type { Finding } from "../../../text/finding";
import type { Traced } from "../../../text/traced";

/** Why the text does not parse, unless an unknown value may be the cause. Later faults are mostly echoes. */
export function syntaxFault({
  text: { text },
  findings: [first],
}: { readonly text: Traced } & ParsedExpression): Finding | undefined {
  if (!first) return undefined;
  const found = text.slice(first.span.start, first.span.end);
  // An unknown macro may hold an operator or nothing, but hardly the other half of a bracket, or the start of a string.
  if (!/^[(#“”„]/.test(found) && bordersUnknown(text, first.span)) return undefined;
  if (found.startsWith("#")) return { ...first, message: `${first.message} Move it to a line of its own.` };
  return first;
}
