import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const missingFile: ConfigRule = {
  code: "missing-file",
  severity: "error",
  title: "An included or local file that does not exist",
  explanation:
    "HTCondor refuses the whole configuration, unless the line says `include ifexist` or " +
    "`REQUIRE_LOCAL_CONFIG_FILE` is false. A path that leads out of a checkout is on another machine, and is " +
    "not reported.",
  example: {
    wrong: { condor_config: "include : $(CONFIG_ROOT)/site.conf\n" },
    right: { condor_config: "include ifexist : $(CONFIG_ROOT)/site.conf\n" },
  },
  check: reporting("missing-file"),
};
