/**
 * Some values cannot be known from the files: they come from the machine, a command or a file that we do not have.
 * A placeholder stands in for each. It reads as a name to the macro and ClassAd parsers alike, so the text around it
 * can still be checked.
 */
import type { Span } from "../text/span";
import { Traced } from "../text/traced";

const [OPEN, CLOSE] = ["_unknown0_", "_0unknown_"];
const PLACEHOLDER = /_unknown0_(\w*?)_0unknown_/g;
const LONGEST_LABEL = 60;

export function unknown(label: string): Traced {
  const word = label.replace(PLACEHOLDER, "$1").replace(/\W+/g, " ").trim().replaceAll(" ", "_");
  return Traced.computed(OPEN + word.slice(0, LONGEST_LABEL) + CLOSE);
}

export function hasUnknown(text: string): boolean {
  return text.includes(OPEN);
}

/** Whether a placeholder is in the stretch or right beside it, so that its real text could change what is there. */
export function bordersUnknown(text: string, { start, end }: Span): boolean {
  return (
    hasUnknown(text.slice(start, end)) ||
    text.slice(0, start).trimEnd().endsWith(CLOSE) ||
    text.slice(end).trimStart().startsWith(OPEN)
  );
}

/** For people: `<DETECTED_MEMORY>`. */
export function showUnknown(text: string): string {
  return text.replace(PLACEHOLDER, "<$1>");
}

/** The text between the placeholders. */
export function knownParts(text: string): string[] {
  return text.split(PLACEHOLDER).filter((_, index) => index % 2 === 0);
}
