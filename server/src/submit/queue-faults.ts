/** Why condor_submit would refuse a queue line. */
import path from "node:path";
import { hasUnknown } from "../macro/unknown";
import type { Traced } from "../text/traced";
import { isSlice, itemFile } from "./items";
import type { FileSystem } from "./model";
import type { QueueLine } from "./queue-line";

export interface QueueFault {
  /** Absent if the whole line is to blame. */
  readonly blame?: Traced;
  readonly message: string;
}

const MOST_JOBS = 2 ** 31 - 2;
const FORMS = "queue COUNT, queue NAME in (ITEMS), queue NAMES from FILE or queue NAME matching PATTERN";

/** `jobsPerItem` is what its count comes to. */
export function queueFault(
  line: QueueLine,
  jobsPerItem: number | undefined,
  folder: string,
  files?: FileSystem,
): QueueFault | undefined {
  const { count, slice, form, options, rest } = line;
  if (jobsPerItem === undefined && !hasUnknown(count.text))
    return { blame: count, message: `"${count.text}" is no number of jobs. ${cureFor(count.text)}` };
  if (jobsPerItem !== undefined && (jobsPerItem < 0 || jobsPerItem > MOST_JOBS))
    return { blame: count, message: `The number of jobs must be from 0 to ${MOST_JOBS}.` };
  if (slice && !isSlice(slice.text) && !hasUnknown(slice.text))
    return {
      blame: slice,
      message: "A slice is [start:end:step], in whole numbers, without spaces, and with a step above 0.",
    };
  const stray = options.find((option) => form !== (option === "table" ? "from" : "matching"));
  if (stray)
    return {
      message: `Here "${stray}" is read as a keyword, which cannot follow "${form}". Put the items in parentheses.`,
    };
  const file = itemFile(line);
  if (file !== undefined && files?.read(path.resolve(folder, file)) === "missing")
    return { blame: rest, message: `There is no file ${file} to take the items from.` };
  return undefined;
}

function cureFor(count: string): string {
  if (count.startsWith("=")) return "queue takes no =.";
  if (count.includes("#")) return "A comment needs a line of its own.";
  return /^[a-z_]\w*$/i.test(count) ? `For a macro's value, write $(${count}).` : `Write ${FORMS}.`;
}
