import type { Knob } from "../../../catalog/knobs";
import type { Assignment, Subject } from "../subject";
import { bareName, siteNames } from "./site-names";

/**
 * The lines that matter only if this release reads their knob. A name that another value uses is still good as a macro,
 * and a line behind `if version` is there for some other release.
 */
export function knobSettings(subject: Subject): (Assignment & { readonly knob: Knob })[] {
  const site = subject.shared(siteNames);
  return subject.assignments.flatMap((assignment) => {
    const { knob, definition } = assignment;
    if (!knob || knob.loose || definition.status === "skipped" || site.mentions(bareName(assignment).text)) return [];
    return { ...assignment, knob };
  });
}
