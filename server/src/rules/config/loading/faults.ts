import type { FaultKind } from "../../../config/model";
import { type FileFinding, findingAt } from "../../rule";
import type { Subject } from "../subject";

const allFaults = ({ configuration }: Subject) => [...configuration.reading.faults, ...configuration.expansionFaults()];

/** The check of a rule that only reports what reading the files has already found. */
export function reporting(...kinds: readonly FaultKind[]): (subject: Subject) => FileFinding[] {
  return (subject) =>
    subject
      .shared(allFaults)
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ place, message, fix, status }) =>
        findingAt(place, { message, fix, atMost: status === "skipped" ? "warning" : undefined }),
      );
}
