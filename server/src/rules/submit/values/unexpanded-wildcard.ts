import { jobWith } from "../example";
import { aboutValue, type SubmitRule } from "../subject";
import { filesIn, isUrl } from "./items";
import { commentIn } from "./stray";

const FOLDER = "Name each file, or a folder that holds them.";
const ONE_EACH = "For a job a file, use queue NAME matching PATTERN.";
const CURES: Readonly<Record<string, string>> = {
  transfer_input_files: FOLDER,
  transfer_output_files: FOLDER,
  transfer_checkpoint_files: FOLDER,
  input: ONE_EACH,
  executable: ONE_EACH,
  initialdir: ONE_EACH,
};

export const unexpandedWildcard: SubmitRule = {
  code: "unexpanded-wildcard",
  severity: "warning",
  title: "A wildcard that nothing expands",
  explanation:
    "No shell reads these names, so HTCondor looks for a file with a `*` in its name, and puts the job on hold. " +
    "For output, that is after the job has run.",
  example: { wrong: jobWith("transfer_output_files = *.csv"), right: jobWith("transfer_output_files = tables") },
  *check({ lines }) {
    for (const line of lines) {
      const cure = CURES[line.command?.name ?? ""];
      if (cure === undefined || commentIn(line) || line.value.text.includes("$$([")) continue;
      for (const value of filesIn(line.value)) {
        if (!/[*?]/.test(value.text) || isUrl(value.text)) continue;
        yield aboutValue({ ...line, value }, { message: `${line.setting.name} does not expand wildcards. ${cure}` });
      }
    }
  },
};
