import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const invalidInclude: SubmitRule = {
  code: "invalid-include",
  severity: "error",
  title: "An include that cannot be read",
  explanation: "The file is not there, or includes itself. `include ifexist` passes over a file that may be absent.",
  example: {
    wrong: { "job.sub": jobWith("include : common.sub") },
    right: { "job.sub": jobWith("include ifexist : common.sub") },
  },
  evidence: "src/condor_utils/config.cpp, Parse_macros",
  check: reporting("include"),
};
