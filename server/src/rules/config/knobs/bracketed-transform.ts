import { release } from "../../../catalog/release";
import { span } from "../../../text/span";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";

const UNSUPPORTED = release(24, 10, 2);

export const bracketedTransform: ConfigRule = {
  code: "bracketed-transform",
  // The schedd still converts such an ad, whatever condor_upgrade_check says, so it is no warning.
  severity: "information",
  title: "A job transform in the old ClassAd form",
  explanation:
    "`condor_upgrade_check` counts this form as unsupported since 24.10.2, when the job router lost it. " +
    "The schedd still reads it, but a later one may not.",
  example: {
    wrong: "JOB_TRANSFORM_NAMES = Tag\nJOB_TRANSFORM_Tag = [ set_Tagged = true ]\n",
    right: "JOB_TRANSFORM_NAMES = Tag\nJOB_TRANSFORM_Tag @=end\n  SET Tagged true\n@end\n",
  },
  *check({ assignments, configuration }) {
    if (configuration.release < UNSUPPORTED) return;
    for (const { definition, atMost } of assignments) {
      const { name, value } = definition.statement;
      if (atMost || !/(?:^|\.)JOB_TRANSFORM_/i.test(name.text) || !value.text.startsWith("[")) continue;
      yield traceBack(value, {
        span: span(0, 1),
        message: "A transform in brackets is obsolete. Rewrite it with statements such as SET, COPY and REQUIREMENTS.",
      });
    }
  },
};
