import { parseRelease, type Release } from "../catalog/release";
import { decodeUtf8 } from "../text/bytes";
import type { ToolCall } from "./call";

export interface ToolHost {
  /** As a daemon there would give it in `Machine`. */
  readonly host: string;
  readonly release: Release | undefined;
}

/** Where the tools run, and which they are. It contacts nothing. */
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

/** What condor_submit would write into a job's requirements there. It contacts nothing. */
export function submitPlatform(): ToolCall<{ arch: string; opSys: string; domain: string }> {
  return {
    program: "condor_config_val",
    args: ["ARCH", "OPSYS", "FILESYSTEM_DOMAIN"],
    effect: "reads",
    peer: "HTCondor's configuration",
    parse(output) {
      const [arch = "", opSys = "", domain = ""] = decodeUtf8(output).trim().split(/\s+/);
      return { arch, opSys, domain };
    },
  };
}
