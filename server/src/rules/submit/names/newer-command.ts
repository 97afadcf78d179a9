import { formatRelease } from "../../../catalog/release";
import { findSubmitCommand } from "../../../catalog/submit-commands";
import { jobWith } from "../example";
import { aboutName, type SubmitRule } from "../subject";
import { chosenWord } from "../values/invalid-choice";
import { usedNames } from "./macros";

export const newerCommand: SubmitRule = {
  code: "newer-command",
  severity: "warning",
  title: "A command that this release does not read yet",
  explanation:
    "The command came with a later release than the one that the file is checked for. " +
    "In a file that several releases share, put the line inside `if version >= X.Y.Z`.",
  example: {
    wrong: jobWith("allowed_execute_duration = 3600"),
    right: jobWith("if version >= 10.0.0", "  allowed_execute_duration = 3600", "endif"),
    release: "9.0.0",
  },
  *check(subject) {
    const { release } = subject.description;
    for (const line of subject.lines) {
      const { name, attribute } = line.setting;
      const command = attribute === undefined ? findSubmitCommand(name) : undefined;
      if (!command || command.loose) continue;
      const word = command.addedValues && chosenWord({ ...line, command }).toLowerCase();
      const added = Object.entries(command.addedValues ?? {}).find(([each]) => each === word)?.[1];
      const first = added ?? command.since;
      if (first <= release || (!added && subject.shared(usedNames).has(name.toLowerCase()))) continue;
      const since = formatRelease(first);
      yield aboutName(line, {
        message: `HTCondor ${formatRelease(release)} does not know ${added ? `${name} = ${word ?? ""}` : name}. Upgrade to ${since}, or put the line inside if version >= ${since}.`,
      });
    }
  },
};
