import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { unsetReferences } from "./unset-references";

export const unsetMacro: ConfigRule = {
  code: "unset-macro",
  severity: "hint",
  title: "A reference to a macro that no file sets",
  explanation: "It expands to nothing. If that is meant, say so with an empty default: `$(NAME:)`.",
  example: {
    wrong: { condor_config: "FLOCK_TO = $(PARTNER_POOLS)\n" },
    right: { condor_config: "FLOCK_TO = $(PARTNER_POOLS:)\n" },
  },
  *check(subject) {
    if (!subject.configuration.complete) return;
    for (const { definition, reference, cause } of subject.shared(unsetReferences)) {
      if (cause.kind !== "unknown") continue;
      yield traceBack(definition.statement.value, {
        span: reference,
        message: `No file sets ${reference.name}, so it expands to nothing. Set it, or write $(${reference.name}:) if that is meant.`,
      });
    }
  },
};
