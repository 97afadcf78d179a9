import { existsIn } from "../../../catalog/history";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { knobSettings } from "./lifetimes";
import { bareName, renamer } from "./site-names";

export const renamedKnob: ConfigRule = {
  code: "renamed-knob",
  severity: "hint",
  title: "The older name of a knob",
  explanation: "This release still reads the name, but the manual has only the newer one.",
  example: {
    wrong: "STARTD_JOB_EXPRS = Owner\n",
    right: "STARTD_JOB_ATTRS = $(STARTD_JOB_ATTRS) Owner\n",
    release: "8.8.0",
  },
  *check(subject) {
    const { vocabulary } = subject;
    const rename = renamer(subject);
    for (const setting of subject.shared(knobSettings)) {
      const { replacedBy } = setting.knob;
      if (replacedBy === undefined || !existsIn(setting.knob, vocabulary.release)) continue;
      const successor = vocabulary.findKnob(replacedBy);
      if (!successor || !existsIn(successor, vocabulary.release)) continue;
      const name = bareName(setting);
      yield traceBack(setting.definition.statement.name, {
        span: name,
        message: `${name.text} still works, but is now called ${replacedBy}.`,
        fix: rename(setting, replacedBy),
      });
    }
  },
};
