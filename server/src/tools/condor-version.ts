import { parseRelease, type Release } from "../catalog/release";
import { decodeUtf8 } from "../text/bytes";
import type { ToolCall } from "./call";

/** The release of the tools, which need not be that of the daemons. Undefined if they name none. */
export function toolsRelease(): ToolCall<Release | undefined> {
  return {
    program: "condor_version",
    args: [],
    effect: "reads",
    peer: "condor_version",
    parse: (output) => parseRelease(/\d+\.\d+\.\d+/.exec(decodeUtf8(output))?.[0] ?? ""),
  };
}
