import { findingAt } from "../../rule";
import type { ConfigRule } from "../subject";
import { headOf } from "./head";

export const comparisonAsSetting: ConfigRule = {
  code: "comparison-as-setting",
  severity: "warning",
  title: "A comparison on a line of its own",
  explanation:
    'HTCondor reads `Owner == "ann"` as setting `Owner` to `= "ann"`. Mostly the line before has lost its `\\`, ' +
    "and so the expression there has lost this part.",
  example: {
    wrong: 'START = KeyboardIdle > 900 &&\n  Owner == "ann"\n',
    right: 'START = KeyboardIdle > 900 && \\\n  Owner == "ann"\n',
  },
  *check({ assignments }) {
    for (const assignment of assignments) {
      const { name, place } = assignment.definition;
      const head = headOf(assignment);
      if (head?.words.text !== "") continue;
      const { start } = head.operator;
      const operator = /^=[?!]?=/.exec(place.source.text.slice(start, start + 3))?.[0];
      if (operator === undefined) continue;
      yield findingAt(
        { ...head.operator, end: start + operator.length },
        {
          message: `This sets ${name} to a value that begins with ${operator.slice(1)}. End the line before with \\ if it goes on here, or else write one =.`,
          atMost: assignment.atMost,
        },
      );
    }
  },
};
