import { replaceWith } from "../../../text/finding";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { unsetReferences } from "./unset-references";

export const attributeAsMacro: ConfigRule = {
  code: "attribute-as-macro",
  severity: "warning",
  title: "An attribute written as a macro",
  explanation:
    "`$(NAME)` is replaced when the files are read, long before there is a job or a slot to ask. " +
    "An expression names an attribute bare.",
  example: { wrong: "START = $(KeyboardIdle) > 900\n", right: "START = KeyboardIdle > 900\n" },
  *check(subject) {
    for (const { definition, knob, reference, cause, atMost } of subject.shared(unsetReferences)) {
      if (cause.kind !== "attribute") continue;
      const { value } = definition.statement;
      const inString = value.text.slice(0, reference.start).split('"').length % 2 === 0;
      const standsAlone = knob?.type === "expression" && !inString;
      yield traceBack(value, {
        span: reference,
        message:
          `${reference.name} is an attribute, not a macro, so this expands to nothing. ` +
          (standsAlone ? `Write ${reference.name} without $( ).` : "Only an expression can use it, by its bare name."),
        fix: standsAlone ? replaceWith(reference.name) : undefined,
        atMost,
      });
    }
  },
};
