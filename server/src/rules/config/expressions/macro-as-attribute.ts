import { findReferences } from "../../../macro/references";
import { replaceWith } from "../../../text/finding";
import type { ConfigRule } from "../subject";
import { soundExpressions, whereTyped } from "./collect";

export const macroAsAttribute: ConfigRule = {
  code: "macro-as-attribute",
  severity: "warning",
  title: "A macro written as if it were an attribute",
  explanation:
    "An expression sees ads, not the configuration, so a macro's bare name is undefined there. Write `$(NAME)`, " +
    "or put the macro into the ad with `STARTD_ATTRS` or a list like it.",
  example: {
    wrong: "LEAST_IDLE = 600\nSTART = KeyboardIdle > LEAST_IDLE\n",
    right: "LEAST_IDLE = 600\nSTART = KeyboardIdle > $(LEAST_IDLE)\n",
  },
  *check(subject) {
    for (const { written, expression } of subject.shared(soundExpressions)) {
      const { names, isMacro } = expression.context;
      let referred: ReadonlySet<string> | undefined;
      for (const { node, name, side } of expression.uses()) {
        if (side === "target" || names.isKnown(name.text) || !isMacro?.(name.text)) continue;
        // The startd puts its policies into the slot's ad by itself.
        if (subject.vocabulary.findKnob(name.text)?.scope?.my === "machine") continue;
        // In `Project == "$(Project)"` the writer knows the one from the other.
        referred ??= new Set(findReferences(written.definition.raw.text).map((each) => each.name.toLowerCase()));
        if (referred.has(name.text.toLowerCase())) continue;
        const proper = `$(${name.text})`;
        const message = `${name.text} is a macro that no ad is given, so it is undefined here. Write ${proper}.`;
        yield whereTyped(written, { span: node, message, fix: replaceWith(proper) });
      }
    }
  },
};
