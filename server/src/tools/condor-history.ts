import type { ClassAd } from "../classad/ad";
import { adsParser } from "./ads-parser";
import { nameArgument, poolArguments, type Selection, selectionArguments } from "./arguments";
import type { ToolCall } from "./call";

/** The latest jobs to have left a schedd's queue, newest first. */
export function scheddHistory(
  collector: string | undefined,
  schedd: string,
  selection: Selection,
  limit: number,
): ToolCall<ClassAd[]> {
  const program = "condor_history";
  return {
    program,
    args: [
      ...poolArguments(collector),
      "-name",
      nameArgument(schedd),
      "-limit",
      String(limit),
      ...selectionArguments(selection),
    ],
    effect: "reads",
    peer: `the schedd ${schedd}`,
    parse: adsParser(program),
  };
}
