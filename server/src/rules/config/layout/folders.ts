/** What the rules about the files in `LOCAL_CONFIG_DIR` share. */
import path from "node:path";
import type { Configuration } from "../../../config/configuration";
import type { Place, Source } from "../../../text/source";

const COPY_ENDINGS =
  "bak|bkp?|backup|orig|saved?|disabled|old|off|rej|sw[op]|te?mp|new|prev|copy|rpm\\w+|(?:dpkg|ucf|puppet)-\\w+|cfsaved";
const STAMP = String.raw`[._-]?\d[\d._-]*`;

/** The names that editors, patches, package managers and people give to copies. `50-backup` is none. */
export const LEFTOVER = new RegExp(
  [
    String.raw`(?:\.|\.conf(?:ig)?[_-])(?:${COPY_ENDINGS})(?:${STAMP})?$`,
    String.raw`\.conf(?:ig)?${STAMP}$`,
    String.raw`(?:\.(?:bak|orig|old)| copy(?: \d+)?| \(\d+\))\.\w+$`,
    "~$",
  ].join("|"),
  "i",
);

/** The files that are read because they are in such a folder, in order. */
export function filesIn({ reading }: Configuration, folder?: string): Source[] {
  return reading.files
    .filter(({ role, source }) => role === "directory" && (folder ?? dirname(source)) === dirname(source))
    .map(({ source }) => source);
}

/** Where a finding about a whole file goes. */
export function firstLineOf(source: Source): Place {
  return { source, start: 0, end: source.text.search(/[\r\n]|$/) };
}

function dirname(source: Source): string {
  return path.dirname(source.path);
}
