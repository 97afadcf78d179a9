import { findKnob, KNOBS, withoutPrefix } from "../../../catalog/knobs";
import { replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { nearMiss } from "../../../text/spelling";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";

export const misspeltKnob: ConfigRule = {
  code: "misspelt-knob",
  severity: "warning",
  title: "A name that is a slip away from a knob",
  explanation:
    "This name is a slip away from a knob, and no value refers to it. HTCondor takes it for a macro of your own, " +
    "so the knob keeps its default.",
  example: { wrong: "DEAMON_LIST = MASTER\n", right: "DAEMON_LIST = MASTER\n" },
  *check({
    configuration: {
      reading: { definitions },
    },
  }) {
    const knobNames = KNOBS.map((knob) => knob.name);
    const used = new Set(definitions.flatMap(({ raw }) => raw.text.toLowerCase().match(/\w+/g) ?? []));
    for (const { name } of definitions.map(({ statement }) => statement)) {
      const typed = withoutPrefix(name.text);
      if (findKnob(typed) || used.has(typed.toLowerCase())) continue;
      const meant = nearMiss(typed, knobNames);
      if (meant === undefined) continue;
      yield traceBack(name, {
        span: span(name.text.length - typed.length, name.text.length),
        message: `HTCondor has no knob ${typed}, so this line has no effect. Did you mean ${meant}?`,
        fix: replaceWith(meant),
      });
    }
  },
};
