import type { ClassAd } from "../classad/ad";
import { readAds } from "../classad/ad-reader";
import { ToolError } from "./tool-error";

/** No output is no ads. Output that does not parse is a failure, never a shorter list. */
export function adsParser(program: string): (output: Uint8Array) => ClassAd[] {
  return (output) => {
    const { ads, findings } = readAds(output);
    const [problem] = findings;
    if (problem) {
      const cure = "Check that it is HTCondor's own program, and not a wrapper that prints more.";
      throw new ToolError("bad-output", `Cannot read what ${program} printed. ${cure}\n${problem.message}`);
    }
    return [...ads];
  };
}
