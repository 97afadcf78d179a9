import { type Knob, withoutPrefix } from "../../catalog/knobs";
import type { Vocabulary } from "../../catalog/vocabulary";
import type { Configuration } from "../../config/configuration";
import type { Definition } from "../../config/model";
import type { Rule, Severity } from "../rule";
import { SharedWork } from "../shared-work";

export type ConfigRule = Rule<Subject>;

/** A line of the user's that sets something. */
export interface Assignment {
  readonly definition: Definition;
  /** In any release. */
  readonly knob: Knob | undefined;
  /** For its findings. No daemon dies of a line that is skipped, or that a later one replaces. */
  readonly atMost: Severity | undefined;
}

/** What the configuration rules look at. */
export class Subject extends SharedWork {
  /** In order, in every branch, and without those that templates make. */
  readonly assignments: readonly Assignment[];

  constructor(
    readonly configuration: Configuration,
    readonly vocabulary: Vocabulary,
  ) {
    super();
    const { definitions } = configuration.reading;
    const lost = new Set<Definition>();
    for (const definition of definitions.toReversed()) {
      const replaces = definition.status === "active" && !definition.grows;
      if (definition.previous && definition.status !== "skipped" && (replaces || lost.has(definition)))
        lost.add(definition.previous);
    }
    this.assignments = definitions
      .filter(({ use }) => !use)
      .map((definition) => ({
        definition,
        knob: vocabulary.findKnob(withoutPrefix(definition.name)),
        atMost: definition.status === "skipped" || lost.has(definition) ? "warning" : undefined,
      }));
  }
}
