import { asReal } from "../../../macro/numbers";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues } from "./values";

const LAST_PORT = 65_535;

export const outOfRange: ConfigRule = {
  code: "out-of-range",
  severity: "error",
  title: "A number outside the knob's range",
  explanation: "HTCondor does not move such a number to the nearest limit. For most knobs the daemon exits.",
  example: { wrong: "NEGOTIATOR_CYCLE_DELAY = -1\n", right: "NEGOTIATOR_CYCLE_DELAY = 0\n" },
  evidence: "src/condor_utils/condor_config.cpp, param_integer and param_double",
  *check(subject) {
    for (const each of subject.shared(knobValues)) {
      const { name, type, min = -Infinity, max = name.endsWith("PORT") ? LAST_PORT : Infinity, enforced } = each.knob;
      if (type !== "integer" && type !== "real") continue;
      const real = asReal(each.value.text, subject.configuration.surroundings.host);
      if (real === undefined) continue;
      const number = type === "integer" ? Math.trunc(real) : real;
      if (!(number < min || number > max)) continue;
      const limit = number < min ? `at least ${min}` : `at most ${max}`;
      const exits = enforced === "range";
      yield aboutValue(each, {
        message: `${each.definition.name} must be ${limit}, but is ${number}.${exits ? " The daemon that reads it exits." : ""}`,
        atMost: exits ? undefined : "warning",
      });
    }
  },
};
