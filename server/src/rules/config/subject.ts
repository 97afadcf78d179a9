import { type Knob, withoutPrefix } from "../../catalog/knobs";
import type { Vocabulary } from "../../catalog/vocabulary";
import type { Configuration } from "../../config/configuration";
import type { Definition } from "../../config/model";
import type { Rule, Severity } from "../rule";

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
export class Subject {
  /** In order, in every branch, and without those that templates make. */
  readonly assignments: readonly Assignment[];
  private readonly derived = new Map<unknown, unknown>();

  constructor(
    readonly configuration: Configuration,
    readonly vocabulary: Vocabulary,
  ) {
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

  /** For work that several rules need, such as parsing every expression. It is done once. */
  shared<Result>(derive: (subject: Subject) => Result): Result {
    if (!this.derived.has(derive)) this.derived.set(derive, derive(this));
    return this.derived.get(derive) as Result;
  }
}
