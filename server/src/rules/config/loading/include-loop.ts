import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const includeLoop: ConfigRule = {
  code: "include-loop",
  severity: "error",
  title: "Files that include each other",
  explanation: "HTCondor gives up after 20 levels of `include`, and refuses the whole configuration.",
  example: {
    wrong: {
      condor_config: "include : $(CONFIG_ROOT)/site.conf\n",
      "site.conf": "include : $(CONFIG_ROOT)/site.conf\n",
    },
    right: { condor_config: "include : $(CONFIG_ROOT)/site.conf\n", "site.conf": "UID_DOMAIN = example.org\n" },
  },
  check: reporting("include-loop"),
};
