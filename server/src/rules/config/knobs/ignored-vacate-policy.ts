import type { ConfigRule } from "../subject";
import { aboutValue, knobValues } from "./values";

const POLICIES = ["SYSTEM_PERIODIC_VACATE", "SYSTEM_PERIODIC_VACATE_<Name>"];

export const ignoredVacatePolicy: ConfigRule = {
  code: "ignored-vacate-policy",
  severity: "warning",
  title: "A policy that HTCondor never evaluates",
  explanation:
    "The manual says that `SYSTEM_PERIODIC_VACATE` evicts the running jobs that it is true for. The daemons read it, " +
    "and never evaluate it. A job's own `periodic_vacate` does work.",
  example: {
    wrong: { condor_config: "SYSTEM_PERIODIC_VACATE = time() - JobCurrentStartDate > 86400\n" },
    right: { condor_config: "SYSTEM_PERIODIC_HOLD = JobStatus == 2 && time() - JobCurrentStartDate > 86400\n" },
  },
  *check(subject) {
    for (const each of subject.shared(knobValues)) {
      if (!POLICIES.includes(each.knob.name) || /^false$/i.test(each.value.text)) continue;
      yield aboutValue(each, {
        message:
          `HTCondor never evaluates ${each.definition.name}, so it evicts no job. ` +
          "Use SYSTEM_PERIODIC_HOLD, or give the jobs a periodic_vacate of their own.",
      });
    }
  },
};
