import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const unknownTemplate: ConfigRule = {
  code: "unknown-template",
  severity: "error",
  title: "A `use` line that names no template of this release",
  explanation: "HTCondor refuses the whole configuration. `condor_config_val use ROLE` lists a category's templates.",
  example: { wrong: "use POLICY : Desktops\n", right: "use POLICY : Desktop\n" },
  check: reporting("template"),
};
