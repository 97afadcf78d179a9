import { replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { siteNames } from "./site-names";
import { unsetReferences } from "./unset-references";

export const misspeltMacro: ConfigRule = {
  code: "misspelt-macro",
  severity: "warning",
  title: "A reference that is a slip away from a macro",
  explanation: "Nothing sets this name, and HTCondor expands such a reference to nothing without a word.",
  example: {
    wrong: "SITE_MANAGER = cm.example.org\nCONDOR_HOST = $(SITE_MANGER)\n",
    right: "SITE_MANAGER = cm.example.org\nCONDOR_HOST = $(SITE_MANAGER)\n",
  },
  *check(subject) {
    const { configuration, vocabulary } = subject;
    const site = subject.shared(siteNames);
    for (const { definition, reference, cause, atMost } of subject.shared(unsetReferences)) {
      if (cause.kind !== "slip") continue;
      const { meant } = cause;
      // Where files are missing, the name may be a sibling that one of them sets: RACK_B beside RACK_A.
      const mayBeSibling = !configuration.complete && site.sets(meant) && !vocabulary.findKnob(meant);
      if (mayBeSibling && differsInLabel(reference.name, meant)) continue;
      yield traceBack(definition.statement.value, {
        span: span(reference.bodyStart, reference.end - 1),
        message: `Nothing sets ${reference.name}, so it expands to nothing. Did you mean ${meant}?`,
        fix: mayBeSibling && site.mentions(meant) ? undefined : replaceWith(meant),
        atMost,
      });
    }
  },
};

function differsInLabel(a: string, b: string): boolean {
  const withoutLabels = (name: string) =>
    name
      .toLowerCase()
      .split("_")
      .filter((word) => word.length > 2)
      .join("_");
  return withoutLabels(a) === withoutLabels(b);
}
