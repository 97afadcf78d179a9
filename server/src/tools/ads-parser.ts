import type { ClassAd } from "../classad/ad";
import { DumpError, readAds } from "../classad/ad-reader";
import { ToolError } from "./tool-error";

/** No output is no ads. Output that does not parse is a failure, never a shorter list. */
export function adsParser(program: string): (output: Uint8Array) => ClassAd[] {
  return (output) => {
    try {
      return readAds(output);
    } catch (error) {
      if (!(error instanceof DumpError)) throw error;
      const cure = "Check that it is HTCondor's own program, and not a wrapper that prints more.";
      throw new ToolError(
        "bad-output",
        `Cannot read what ${program} printed. ${cure}\nLine ${error.line}: ${error.message}`,
      );
    }
  };
}
