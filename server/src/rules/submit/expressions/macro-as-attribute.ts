import { findSubmitCommand } from "../../../catalog/submit-commands";
import { replaceWith } from "../../../text/finding";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { soundExpressions, whereTyped } from "./collect";

export const macroAsAttribute: SubmitRule = {
  code: "macro-as-attribute",
  severity: "warning",
  title: "A macro or a command written as if it were an attribute",
  explanation:
    "An expression sees ads, not the submit file, so the bare name of a macro or a command is undefined there. " +
    "Write `$(name)`, or the attribute that the command sets.",
  example: {
    wrong: jobWith("least = 4096", "requirements = TotalMemory > least"),
    right: jobWith("least = 4096", "requirements = TotalMemory > $(least)"),
  },
  *check(subject) {
    for (const { line, expression } of subject.shared(soundExpressions)) {
      const { names, isMacro } = expression.context;
      const typed = line.setting.statement.value.text.toLowerCase();
      for (const { node, name, side } of expression.uses()) {
        if (side === "target" || names.isKnown(name.text) || !isMacro?.(name.text)) continue;
        // In `Site == "$(Site)"` the writer knows the one from the other.
        if (typed.includes(`$(${name.text.toLowerCase()})`)) continue;
        const proper = findSubmitCommand(name.text)?.attribute ?? `$(${name.text})`;
        const message = `${name.text} is not in the job's ad, so it is undefined here. Write ${proper}.`;
        yield whereTyped(line, { span: node, message, fix: replaceWith(proper) });
      }
    }
  },
};
