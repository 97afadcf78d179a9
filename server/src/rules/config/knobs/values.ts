/** Values as the daemon that reads them gets them. */
import type { Knob } from "../../../catalog/knobs";
import { existsIn } from "../../../catalog/history";
import { findReferences } from "../../../macro/references";
import { hasUnknown } from "../../../macro/unknown";
import type { Fix } from "../../../text/finding";
import { span } from "../../../text/span";
import { Traced } from "../../../text/traced";
import { type FileFinding, traceBack } from "../../rule";
import type { Assignment, Subject } from "../subject";
import { commentIn, pastedIn } from "./stray-text";

export interface KnobValue extends Assignment {
  readonly knob: Knob;
  /** Expanded and trimmed, not empty, and with nothing unknown in it. For a list, one item. */
  readonly value: Traced;
}

/** The values of the knobs that this release reads. A line whose fault another rule names better is left out. */
export function knobValues(subject: Subject): KnobValue[] {
  const { assignments, configuration } = subject;
  return assignments.flatMap((assignment) => {
    const { knob, definition } = assignment;
    if (!knob || knob.loose || !existsIn(knob, configuration.release) || knob.type === "transform") return [];
    if (commentIn(assignment) || pastedIn(assignment).length > 0) return [];
    const isList = knob.type === "list";
    const whole = isList ? configuration.expand(ownPart(assignment)) : configuration.valueOf(definition);
    return (isList ? itemsOf(whole) : [trimmed(whole)])
      .filter(({ text }) => text !== "" && !hasUnknown(text) && !text.includes("$"))
      .map((value) => ({ ...assignment, knob, value }));
  });
}

/** What the line adds to a list. The earlier items are judged on their own lines, which keeps a long list linear. */
function ownPart({ definition: { name, statement } }: Assignment): Traced {
  const isOwn = (referred: string) => `.${name}`.toLowerCase().endsWith(`.${referred.toLowerCase()}`);
  const own = findReferences(statement.value.text).filter((each) => isOwn(each.name));
  return statement.value.replace(own.map(({ start, end }) => ({ start, end, by: Traced.computed(" ") })));
}

function itemsOf(list: Traced): Traced[] {
  const [beforeComment = ""] = list.text.split("#", 1);
  return [...beforeComment.matchAll(/[^\s,]+/g)].map(({ 0: item, index }) => list.slice(index, index + item.length));
}

function trimmed(value: Traced): Traced {
  const end = value.text.trimEnd().length;
  return value.slice(end - value.text.trim().length, end);
}

/** A finding about a whole value. It has no fix if the text was typed in a macro, which other knobs may need as it is. */
export function aboutValue(
  { value, definition: { place }, atMost }: KnobValue,
  details: { message: string; fix?: Fix; atMost?: FileFinding["atMost"] },
): FileFinding | undefined {
  const found = traceBack(value, { ...details, span: span(0, value.text.length), atMost: details.atMost ?? atMost });
  const onOwnLine = found?.source === place.source && place.start <= found.span.start && found.span.end <= place.end;
  return found && (onOwnLine ? found : { ...found, fix: undefined });
}

export function unquoted(text: string): string {
  return text.replace(/^["']|["']$/g, "");
}
