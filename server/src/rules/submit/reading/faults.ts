import { encodingFault } from "../../../config/encoding";
import type { FaultKind } from "../../../submit/model";
import { type FileFinding, findingAt } from "../../rule";
import type { Subject } from "../subject";

/** The check of a rule that only reports what reading the file has already found. */
export function reporting(kind: FaultKind): (subject: Subject) => FileFinding[] {
  return ({ description }) =>
    description.faults
      // The first line of a file that is saved wrongly has that for its fault.
      .filter((fault) => fault.kind === kind && !(fault.place.start === 0 && encodingFault(fault.place.source)))
      .map(({ place, message, fix }) => findingAt(place, { message, fix }));
}
