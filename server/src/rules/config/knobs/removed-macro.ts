import { formatRelease } from "../../../catalog/release";
import { templatesOf } from "../../../catalog/templates";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { unsetReferences } from "./unset-references";

export const removedMacro: ConfigRule = {
  code: "removed-macro",
  severity: "warning",
  title: "A macro that HTCondor no longer supplies",
  explanation:
    "Older releases gave this macro a value by themselves, as they did `KeyboardBusy` and the other pieces of the " +
    "desktop policy until 10.4. It now expands to nothing, unless you set it or use a template that does.",
  example: {
    wrong: { condor_config: "SUSPEND = $(KeyboardBusy)\n" },
    right: { condor_config: "KeyboardBusy = KeyboardIdle < 60\nSUSPEND = $(KeyboardBusy)\n" },
  },
  *check(subject) {
    const { release, complete } = subject.configuration;
    for (const { definition, reference, cause } of subject.shared(unsetReferences)) {
      if (cause.kind !== "removed") continue;
      const setsIt = new RegExp(`^${reference.name}\\s*=`, "im");
      const template = templatesOf(release).find(({ category, text }) => category === "FEATURE" && setsIt.test(text));
      const cure = template ? `Add use FEATURE : ${template.name}, or set it yourself.` : "Set it yourself.";
      yield traceBack(definition.statement.value, {
        span: reference,
        message: `HTCondor ${formatRelease(release)} no longer gives ${reference.name} a value. ${cure}`,
        atMost: complete ? undefined : "information",
      });
    }
  },
};
