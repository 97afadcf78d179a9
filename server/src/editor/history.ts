/** How a name came by its value. */
import type { Definition } from "../config/model";
import { showUnknown } from "../macro/unknown";
import type { Place } from "../text/source";

interface Step {
  readonly verb: string;
  /** The user's own line. */
  readonly place: Place;
  /** The line of the template that it uses. */
  readonly inTemplate?: Place;
}

/** The definition that counts, and then each earlier one, with what became of it. */
export function historyOf(last: Definition): Step[] {
  const steps: Step[] = [];
  let verb = "Set at";
  for (let definition: Definition | undefined = last; definition; definition = definition.previous) {
    const { place, use, status, grows } = definition;
    const unsure = status === "maybe";
    steps.push({
      verb: unsure && verb === "Set at" ? "May be set at" : verb,
      place: use?.place ?? place,
      inTemplate: use && place,
    });
    if (verb !== "Overrides") verb = grows ? "Extends" : unsure ? "May override" : "Overrides";
  }
  return steps;
}

/** As a file would have it. */
export function showAssignment(name: string, value: string): string {
  const text = showUnknown(value).trim();
  if (!text.includes("\n")) return `${name} = ${text}`.trimEnd();
  let tag = "end";
  while (text.includes(`@${tag}`)) tag += "_";
  return `${name} @=${tag}\n${text.replace(/^/gm, "  ")}\n@${tag}`;
}
