import type { ParsedExpression } from "../../../classad/parser";
import { bordersUnknown } from "../../../macro/unknown";
import { type Finding, type Fix, replaceWith } from "../../../text/finding";
import type { Traced } from "../../../text/traced";

/** What word processors and web pages make of plain characters. The lexer knows the double quotes. */
const LOOK_ALIKES: readonly (readonly [RegExp, Fix])[] = [
  [/^[\u00a0\u2000-\u200a\u202f\u3000]$/, { title: "Change to a plain space", text: " " }],
  [/^[\u00ad\u200b-\u200f\u2060\ufeff]$/, { title: "Remove the invisible character", text: "" }],
  [/^[\u2010-\u2015\u2212]$/, replaceWith("-")],
  [/^≥$/, replaceWith(">=")],
  [/^≤$/, replaceWith("<=")],
  [/^≠$/, replaceWith("!=")],
  [/^×$/, replaceWith("*")],
];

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
  return { ...first, fix: first.fix ?? LOOK_ALIKES.find(([forms]) => forms.test(found))?.[1] };
}
