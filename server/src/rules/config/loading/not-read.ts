import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const notRead: ConfigRule = {
  code: "not-read",
  severity: "warning",
  title: "Something that is too large, not a file or not readable, and so is not checked",
  explanation:
    "Poolkeeper reads no device, no file over 4 MiB and no more than 2,000 files, and expands no value beyond " +
    "1 MiB. A file or folder that you may not open is passed over too. What these would set counts as unknown.",
  example: { wrong: { condor_config: "include : /dev/zero\n" }, right: { condor_config: "include : /dev/null\n" } },
  check: reporting("too-large", "unreadable-file"),
};
