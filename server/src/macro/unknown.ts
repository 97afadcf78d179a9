/**
 * Some values cannot be known from the files: they come from the machine, a command or a file that we do not have.
 * A placeholder stands in for each. It reads as a name to the macro and ClassAd parsers alike, so the text around it
 * can still be checked.
 */
import type { Span } from "../text/span";
import { Traced } from "../text/traced";

const PLACEHOLDER = /_unknown0_\w*?_0unknown_/g;

export function unknown(name: string): Traced {
  return Traced.computed(`_unknown0_${name.replace(PLACEHOLDER, "").replace(/\W/g, "_")}_0unknown_`);
}

export function hasUnknown(text: string): boolean {
  return text.includes("_unknown0_");
}

/** Whether a placeholder is in the stretch or right beside it, so that its real text could change what is there. */
export function bordersUnknown(text: string, { start, end }: Span): boolean {
  return (
    hasUnknown(text.slice(start, end)) ||
    text.slice(0, start).trimEnd().endsWith("_0unknown_") ||
    text.slice(end).trimStart().startsWith("_unknown0_")
  );
}
