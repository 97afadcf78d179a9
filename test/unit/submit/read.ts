import { NEWEST } from "../../../server/src/catalog/release";
import { SubmitDescription } from "../../../server/src/submit/description";
import { HOME, memoryFiles } from "../../support/configuration";

const host = { release: NEWEST, now: () => 0, utcOffset: () => 0, random: () => 0 };

/** Without `neighbours`, the file stands alone. */
export function read(text, neighbours?) {
  const source = { path: `${HOME}/job.sub`, text: `${text}\n` };
  return new SubmitDescription(source, { host, files: neighbours && memoryFiles(neighbours) });
}
