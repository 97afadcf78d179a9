import type { Place } from "../../../text/source";
import { continuedLinesAt } from "../../continued-lines";
import type { Assignment } from "../subject";

/** The physical lines of an assignment after its first, trimmed. */
export function continuedLines({
  definition: { place, statement },
}: Assignment): (Place & { readonly text: string })[] {
  return statement.operator === "@=" ? [] : continuedLinesAt(place);
}
