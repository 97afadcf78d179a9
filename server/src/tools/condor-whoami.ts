/** Where the tools run, and whom a schedd takes them for. */
import { parseRelease, type Release } from "../catalog/release";
import { decodeUtf8 } from "../text/bytes";
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { ToolError } from "./tool-error";

export interface ToolHost {
  /** As a daemon there would give it in `Machine`. */
  readonly host: string;
  readonly release: Release | undefined;
}

export function toolHost(): ToolCall<ToolHost> {
  return {
    program: "condor_config_val",
    args: ["FULL_HOSTNAME", "CONDOR_VERSION"],
    effect: "reads",
    peer: "HTCondor's configuration",
    parse(output) {
      const [host = "", version = ""] = decodeUtf8(output).trim().split(/\s+/);
      return { host, release: parseRelease(version) };
    },
  };
}

/** Who would own a job submitted there. Fails if that user may not write to the queue. */
export function submitterAt(collector: string | undefined, schedd: string): ToolCall<string | undefined> {
  return {
    program: "condor_ping",
    args: [...poolArguments(collector), "-type", "schedd", "-name", nameArgument(schedd), "-verbose", "WRITE"],
    effect: "reads",
    peer: `the schedd ${schedd}`,
    parse: (output) => /^Remote Mapping:\s*(\S+)/m.exec(decodeUtf8(output))?.[1],
    parseFailure({ stdout }) {
      // This tool prints a denial on its standard output.
      const user = /"DENIED" from server for user (\S+)/.exec(decodeUtf8(stdout))?.[1];
      if (user === undefined) return undefined;
      const cure = "Use a token that may, or have the user added to ALLOW_WRITE there.";
      throw new ToolError("denied", `${user} may not submit to the schedd ${schedd}. ${cure}`);
    },
  };
}
