import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const fileEncoding: ConfigRule = {
  code: "file-encoding",
  severity: "error",
  title: "A file that is saved in a way that HTCondor cannot read",
  explanation:
    "HTCondor reads bytes. A byte-order mark becomes part of the first name, UTF-16 is unreadable, and lines " +
    "that end in CR alone are one line. CRLF and Latin-1 do no harm.",
  example: { wrong: "\uFEFFUID_DOMAIN = example.org\n", right: "UID_DOMAIN = example.org\n" },
  check: reporting("encoding"),
};
