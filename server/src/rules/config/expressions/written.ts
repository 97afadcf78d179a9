import type { Knob, Scope } from "../../../catalog/knob";
import type { Syntax } from "../../../classad/strings";
import type { Definition } from "../../../config/model";
import type { Traced } from "../../../text/traced";
import type { Severity } from "../../rule";
import type { Assignment, Subject } from "../subject";

/** Text that HTCondor will parse as an expression. */
export interface Written {
  readonly role: "knob" | "advertised" | "transform";
  readonly definition: Definition;
  /** With its macros expanded. */
  readonly text: Traced;
  readonly syntax?: Syntax;
  readonly scope?: Scope;
  readonly result?: Knob["result"];
  readonly atMost: Severity | undefined;
}

/**
 * The assignments whose values are worth checking. One that a later line extends is checked as part of that line,
 * or a policy that grows line by line would take quadratic time. Those of templates count, for the user's macros
 * that they bring in.
 */
export function wholeValues({ assignments, configuration, vocabulary }: Subject): Assignment[] {
  const ofTemplates = configuration.reading.definitions
    .filter((definition) => definition.use && configuration.latest(definition.name) === definition)
    .map((definition) => ({ definition, knob: vocabulary.findKnob(definition.name), atMost: undefined }));
  const all = [...assignments, ...ofTemplates];
  const extended = new Set(
    all.map(({ definition: { grows, status, previous } }) => grows && status === "active" && previous),
  );
  return all.filter(({ definition }) => definition.status !== "active" || !extended.has(definition));
}
