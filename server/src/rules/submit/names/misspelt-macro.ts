import { findSubmitCommand, SUBMIT_MACROS } from "../../../catalog/submit-commands";
import { replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { SpellingIndex } from "../../../text/spelling";
import { traceBack } from "../../rule";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";
import { ownMacros, references } from "./macros";

/** These take the name of a macro first. `$ENV` and the random functions do not. */
const TAKES_A_MACRO = /^(?:|INT|REAL|STRING|SUBSTR|CHOICE|BASENAME|DIRNAME|F[a-z]*)$/i;

export const misspeltMacro: SubmitRule = {
  code: "misspelt-macro",
  severity: "warning",
  title: "A reference that is a slip away from a macro",
  explanation:
    "Nothing sets this name, and `condor_submit` expands such a reference to nothing without a word. A name that is " +
    "like no other draws no finding, since DAGMan or the command line may supply it.",
  example: { wrong: jobWith("arguments = $(Proccess)"), right: jobWith("arguments = $(Process)") },
  *check(subject) {
    const own = new SpellingIndex(ownMacros(subject));
    const builtIn = new SpellingIndex(SUBMIT_MACROS.map(({ name }) => name));
    for (const { line, reference } of subject.shared(references)) {
      const { name, bodyStart } = reference;
      if (!TAKES_A_MACRO.test(reference.function) || own.has(name) || builtIn.has(name)) continue;
      if (findSubmitCommand(name)) continue;
      const meant = builtIn.nearMiss(name) ?? own.nearMiss(name);
      if (meant === undefined) continue;
      // In `output = $(outputs)` the likeness is meant, and the value comes from outside.
      if (!builtIn.has(meant) && (findSubmitCommand(meant) || meant === line.setting.name)) continue;
      yield traceBack(line.setting.statement.value, {
        span: span(bodyStart, bodyStart + name.length),
        message: `Nothing in this file sets ${name}, so it expands to nothing. Did you mean ${meant}?`,
        fix: replaceWith(meant),
      });
    }
  },
};
