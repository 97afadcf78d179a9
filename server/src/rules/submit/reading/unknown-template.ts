import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { reporting } from "./faults";

export const unknownTemplate: SubmitRule = {
  code: "unknown-template",
  severity: "error",
  title: "A `use` that names no template for jobs",
  explanation:
    "The templates of the configuration are not for submit files, which have only those that the access point " +
    "defines in the category `template`.",
  example: { wrong: jobWith("use ROLE : Execute"), right: jobWith() },
  evidence: "src/condor_utils/config.cpp, read_meta_config",
  check: reporting("template"),
};
