import { formatRelease, OLDEST } from "../../../catalog/release";
import { jobWith } from "../example";
import { aboutValue, type SubmitRule } from "../subject";
import { chosenWord, isChecked } from "./invalid-choice";

export const removedValue: SubmitRule = {
  code: "removed-value",
  severity: "error",
  title: "A feature that this release no longer has",
  explanation:
    "The command is still read, but the universe, grid type or hypervisor that it asks for has been removed.",
  example: { wrong: jobWith("universe = standard"), right: jobWith("universe = vanilla") },
  evidence: "src/condor_utils/submit_utils.cpp, SetUniverse and SetVMParams",
  *check({ lines, description }) {
    for (const line of lines) {
      if (!line.command?.removedValues) continue;
      const word = chosenWord(line);
      const gone = Object.entries(line.command.removedValues).find(([each]) => each === word.toLowerCase())?.[1];
      if (!gone || description.release < gone.removed) continue;
      const when = gone.removed > OLDEST ? `with ${formatRelease(gone.removed)}` : `before ${formatRelease(OLDEST)}`;
      yield aboutValue(line, {
        message: `Support for ${line.setting.name} = ${word} ended ${when}. ${gone.instead}`,
        atMost: isChecked(line) || line.command.name === "vm_type" ? undefined : "warning",
      });
    }
  },
};
