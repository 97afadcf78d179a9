import { hasUnknown } from "../../../macro/unknown";
import { replaceWith } from "../../../text/finding";
import { nearMiss } from "../../../text/spelling";
import { jobWith } from "../example";
import { aboutValue, type Line, type SubmitRule } from "../subject";
import { hasStrayText } from "./stray";

/** The commands whose value `condor_submit` checks, with what it takes besides the documented words. */
const CHECKED: Readonly<Record<string, RegExp | undefined>> = {
  universe: /^\d+$/,
  should_transfer_files: undefined,
  when_to_transfer_output: undefined,
  notification: undefined,
  grid_resource: /^(?:blah|pbs|lsf|sge|nqs|naregi)$/i,
};

export const invalidChoice: SubmitRule = {
  code: "invalid-choice",
  severity: "error",
  title: "A value that is not among the command's choices",
  explanation:
    "The command takes one of a few words, without quotes. Where `condor_submit` passes any word on, and the job " +
    "then waits or fails, this is a warning.",
  example: { wrong: jobWith("notification = Completed"), right: jobWith("notification = Complete") },
  evidence: "src/condor_utils/submit_utils.cpp, SetUniverse, SetNotification and SetTransferFiles",
  *check({ lines }) {
    for (const line of lines) {
      const choices = choicesFor(line);
      if (!choices || !isInvalid(line) || hasStrayText(line)) continue;
      const word = chosenWord(line);
      const bare = word.replace(/["';]/g, "").replace(/[ -]/g, "_").toLowerCase();
      const meant = choices.find((each) => each.toLowerCase() === bare) ?? nearMiss(bare, choices);
      const cure = meant ? `Did you mean ${meant}?` : `It takes ${(line.command?.examples ?? choices).join(", ")}.`;
      yield aboutValue(
        { ...line, value: line.value.slice(0, word.length) },
        {
          message: `${word} is not a choice for ${line.setting.name}. ${cure}`,
          fix: meant === undefined ? undefined : replaceWith(meant),
          atMost: isRefusedChoice(line) ? undefined : "warning",
        },
      );
    }
  },
};

export function isRefusedChoice(line: Line): boolean {
  return isChecked(line) && isInvalid(line);
}

export function isChecked({ command }: Line): boolean {
  return command !== undefined && command.name in CHECKED;
}

/** In `grid_resource` the choice is the first word, and addresses follow it. */
export function chosenWord({ command, value: { text } }: Line): string {
  return command?.name === "grid_resource" ? text.replace(/\s.*/s, "") : text;
}

/** The first word of `grid_resource` is one of its examples. */
function choicesFor({ command }: Line): readonly string[] | undefined {
  return command?.name === "grid_resource" ? command.examples : command?.choices;
}

function isInvalid(line: Line): boolean {
  const { command } = line;
  const choices = choicesFor(line);
  if (!command || !choices || command.type === "list") return false;
  const word = chosenWord(line).toLowerCase();
  if (word === "" || hasUnknown(word) || word.includes("$$(") || CHECKED[command.name]?.test(word)) return false;
  return ![...choices, ...Object.keys(command.removedValues ?? {})].some((each) => each.toLowerCase() === word);
}
