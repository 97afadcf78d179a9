import { decodeUtf8 } from "../text/bytes";
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

/** The users of whom a schedd has a record. All of them: the condor_qusers of 23.x ignores a name that it is given. */
export function recordedUsers(collector: string | undefined, schedd: string): ToolCall<string[]> {
  return askSchedd("condor_qusers", ["-af", "User"], collector, schedd);
}

/** Each is a name, with or without its domain. */
export function superUsers(collector: string | undefined, schedd: string): ToolCall<string[]> {
  return askSchedd("condor_config_val", ["-schedd", "QUEUE_SUPER_USERS"], collector, schedd);
}

/** Its words: "true" where the schedd lets every user change every job. */
export function allUsersTrusted(collector: string | undefined, schedd: string): ToolCall<string[]> {
  return askSchedd("condor_config_val", ["-schedd", "QUEUE_ALL_USERS_TRUSTED"], collector, schedd);
}

function askSchedd(program: string, args: string[], collector: string | undefined, schedd: string): ToolCall<string[]> {
  return {
    program,
    args: [...poolArguments(collector), "-name", nameArgument(schedd), ...args],
    effect: "reads",
    peer: `the schedd ${schedd}`,
    parse: (output) => decodeUtf8(output).match(/[^\s,]+/g) ?? [],
  };
}
