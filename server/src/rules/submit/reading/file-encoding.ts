import { encodingFault } from "../../../config/encoding";
import { span } from "../../../text/span";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";

export const fileEncoding: SubmitRule = {
  code: "file-encoding",
  severity: "error",
  title: "A file that is saved in a way that HTCondor cannot read",
  explanation:
    "`condor_submit` reads bytes. A byte-order mark becomes part of the first line, UTF-16 is unreadable, and lines " +
    "that end in CR alone are one line. CRLF and Latin-1 do no harm.",
  example: { wrong: `\uFEFF${jobWith()}`, right: jobWith() },
  evidence: "src/condor_utils/config.cpp, Parse_macros",
  *check({ description }) {
    for (const source of new Set([description.source, ...description.settings.map(({ place }) => place.source)])) {
      const message = encodingFault(source);
      if (message) yield { source, span: span(0, source.text.search(/[\r\n]|$/)), message };
    }
  },
};
