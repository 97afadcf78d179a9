/** Finds text in a typed value that was not meant to be part of it. Expressions have rules of their own for this. */
import type { Span } from "../../../text/span";
import { findComment, findPasted } from "../../stray-text";
import type { Assignment } from "../subject";

/** From the `#` to the end. */
export function commentIn(assignment: Assignment): Span | undefined {
  const { operator, value } = assignment.definition.statement;
  return operator === "@=" || isClassAd(assignment) ? undefined : findComment(value.text);
}

/** The offsets of characters that only look like the ASCII ones. */
export function pastedIn(assignment: Assignment): number[] {
  const { text } = assignment.definition.statement.value;
  return isClassAd(assignment)
    ? []
    : findPasted(text, { mayBeProse: (assignment.knob?.type ?? "string") === "string" });
}

/** Whether a daemon exits when the value has anything in it but a number or a boolean. */
export function isStrict({ knob }: Assignment): boolean {
  return knob?.enforced !== undefined && knob.removed === undefined;
}

function isClassAd({ knob }: Assignment): boolean {
  return knob?.type === "expression" || knob?.type === "transform";
}
