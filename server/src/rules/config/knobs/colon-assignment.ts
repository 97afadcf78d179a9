import { replaceWith } from "../../../text/finding";
import { findingAt } from "../../rule";
import type { ConfigRule } from "../subject";
import { headOf } from "./head";

export const colonAssignment: ConfigRule = {
  code: "colon-assignment",
  severity: "warning",
  title: "The obsolete NAME : value",
  explanation:
    "HTCondor still sets the name, but complains each time it reads the file. A colon belongs only to `use`, " +
    "`include`, `error` and `warning`. The line may also be the rest of a value whose `\\` is missing.",
  example: { wrong: "NEGOTIATOR_INTERVAL : 30\n", right: "NEGOTIATOR_INTERVAL = 30\n" },
  *check({ assignments }) {
    for (const assignment of assignments) {
      const { definition, knob, atMost } = assignment;
      // HTCondor makes an exception for this one, which its own old files wrote so.
      if (definition.statement.operator !== ":" || /^RunBenchmarks$/i.test(definition.name)) continue;
      const head = headOf(assignment);
      if (head?.words.text !== "") continue;
      const doubt = knob ? "" : " Or is this the rest of the line before, which then lacks a \\?";
      yield findingAt(head.operator, {
        message: `Setting ${definition.name} with a colon is obsolete. Write =.${doubt}`,
        fix: knob && !definition.statement.value.text.startsWith("=") ? replaceWith("=") : undefined,
        atMost,
      });
    }
  },
};
