import { formatRelease } from "../../../catalog/release";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { knobSettings } from "./lifetimes";
import { bareName } from "./site-names";

export const newerKnob: ConfigRule = {
  code: "newer-knob",
  severity: "warning",
  title: "A knob that this release does not read yet",
  explanation:
    "The knob came with a later release than the one that the files are checked for. " +
    "In files that several releases share, put the line inside `if version >= X.Y.Z`.",
  example: {
    wrong: "STARTD_ENFORCE_DISK_LIMITS = True\n",
    right: "if version >= 10.0.0\n  STARTD_ENFORCE_DISK_LIMITS = True\nendif\n",
    release: "9.0.0",
  },
  *check(subject) {
    const { release } = subject.configuration;
    for (const setting of subject.shared(knobSettings)) {
      if (setting.knob.since <= release) continue;
      const name = bareName(setting);
      const since = formatRelease(setting.knob.since);
      yield traceBack(setting.definition.statement.name, {
        span: name,
        message: `HTCondor ${formatRelease(release)} does not read ${name.text}. Upgrade to ${since}, or put the line inside if version >= ${since}.`,
        atMost: setting.atMost,
      });
    }
  },
};
