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

/**
 * One ad for each set of jobs that agree in these attributes and in all that those refer to. It also has `JobCount`, and
 * `JobIds`, which starts with the id of one of them.
 */
export function scheddJobKinds(
  collector: string | undefined,
  schedd: string,
  constraint: string,
  attributes: readonly string[],
): ToolCall<ClassAd[]> {
  // The schedd holds each set's ad to the constraint too. Unlike a job's, it has no GlobalJobId.
  const call = scheddJobs(collector, schedd, { constraint: `isUndefined(GlobalJobId) || (${constraint})`, attributes });
  return { ...call, args: ["-group-by", ...call.args] };
}
