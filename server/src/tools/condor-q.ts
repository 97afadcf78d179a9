import type { ClassAd } from "../classad/ad";
import { adsParser } from "./ads-parser";
import { nameArgument, poolArguments, type Selection, selectionArguments } from "./arguments";
import type { ToolCall } from "./call";

/**
 * Everyone's jobs in one schedd. Only one: given several -name options condor_q silently uses the last,
 * and -global does not say which schedd a partial answer lacks.
 */
export function scheddJobs(collector: string | undefined, schedd: string, selection: Selection): ToolCall<ClassAd[]> {
  const program = "condor_q";
  return {
    program,
    args: [...poolArguments(collector), "-name", nameArgument(schedd), "-allusers", ...selectionArguments(selection)],
    effect: "reads",
    peer: `the schedd ${schedd}`,
    parse: adsParser(program),
  };
}

/** The clusters that make their jobs late. One that has made none yet is in no other listing. */
export function scheddFactories(
  collector: string | undefined,
  schedd: string,
  selection: Selection,
): ToolCall<ClassAd[]> {
  const call = scheddJobs(collector, schedd, selection);
  return { ...call, args: [...call.args, "-factory"] };
}
