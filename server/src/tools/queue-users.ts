import type { ClassAd } from "../classad/ad";
import { quoteString } from "../classad/printer";
import { decodeUtf8 } from "../text/bytes";
import { adsParser } from "./ads-parser";
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

/** The users of whom a schedd has a record. All of them: the condor_qusers of 23.x ignores a name that it is given. */
export function recordedUsers(collector: string | undefined, schedd: string): ToolCall<string[]> {
  return askSchedd("condor_qusers", ["-af", "User"], collector, schedd);
}

/** The schedd's record of one user or project, if that limits its running jobs, as it can from 25.4. */
export function limitingRecord(
  collector: string | undefined,
  schedd: string,
  kind: "user" | "project",
  name: string,
): ToolCall<ClassAd[]> {
  // The schedd tells users apart by case, but not projects.
  const [options, test] = kind === "user" ? [[], "User =?="] : [["-projects"], "Name =="];
  const args = [...options, "-long", "-constraint", `${test} ${quoteString(name)} && MaxJobsRunning =!= undefined`];
  return { ...askSchedd("condor_qusers", args, collector, schedd), parse: adsParser("condor_qusers") };
}

/** Each is a name, with or without its domain. */
export function superUsers(collector: string | undefined, schedd: string): ToolCall<string[]> {
  return askSchedd("condor_config_val", ["-schedd", "QUEUE_SUPER_USERS"], collector, schedd);
}

/** Its words: "true" where the schedd lets every user change every job. */
export function allUsersTrusted(collector: string | undefined, schedd: string): ToolCall<string[]> {
  return askSchedd("condor_config_val", ["-schedd", "QUEUE_ALL_USERS_TRUSTED"], collector, schedd);
}

function askSchedd(program: string, args: string[], collector: string | undefined, schedd: string) {
  return {
    program,
    args: [...poolArguments(collector), "-name", nameArgument(schedd), ...args],
    effect: "reads" as const,
    peer: `the schedd ${schedd}`,
    parse: (output: Uint8Array): string[] => decodeUtf8(output).match(/[^\s,]+/g) ?? [],
  };
}
