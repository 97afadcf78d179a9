import { formatRelease, OLDEST } from "../../../catalog/release";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { knobSettings } from "./lifetimes";
import { bareName, renamer } from "./site-names";

export const removedKnob: ConfigRule = {
  code: "removed-knob",
  severity: "warning",
  title: "A knob that this release no longer reads",
  explanation:
    "HTCondor takes a knob that it has dropped for a macro of your own, and says nothing. " +
    "Check with `--condor-version` to see what an upgrade will drop.",
  example: { wrong: "HOSTALLOW_ADMINISTRATOR = $(CONDOR_HOST)\n", right: "ALLOW_ADMINISTRATOR = $(CONDOR_HOST)\n" },
  *check(subject) {
    const rename = renamer(subject);
    for (const setting of subject.shared(knobSettings)) {
      const { removed, replacedBy, instead } = setting.knob;
      if (removed === undefined || subject.configuration.release < removed) continue;
      const name = bareName(setting);
      const when = removed > OLDEST ? `in ${formatRelease(removed)}` : `by ${formatRelease(OLDEST)}`;
      const cure = replacedBy ? `Use ${replacedBy}.` : (instead ?? "Delete the line.");
      yield traceBack(setting.definition.statement.name, {
        span: name,
        message: `HTCondor stopped reading ${name.text} ${when}, so this line has no effect. ${cure}`,
        fix: replacedBy === undefined ? undefined : rename(setting, replacedBy),
        atMost: setting.atMost,
      });
    }
  },
};
