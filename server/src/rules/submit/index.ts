import { Vocabulary } from "../../catalog/vocabulary";
import type { SubmitDescription } from "../../submit/description";
import { applyRules } from "../apply";
import type { CheckSettings } from "../config";
import type { Diagnostic } from "../rule";
import { EXPRESSION_RULES } from "./expressions";
import { JOB_RULES } from "./jobs";
import { NAME_RULES } from "./names";
import { READING_RULES } from "./reading";
import { Subject, type SubmitRule } from "./subject";
import { VALUE_RULES } from "./values";

export const SUBMIT_RULES: readonly SubmitRule[] = [
  ...READING_RULES,
  ...NAME_RULES,
  ...VALUE_RULES,
  ...EXPRESSION_RULES,
  ...JOB_RULES,
];

/** The findings in a submit file and in what it includes. */
export function checkSubmit(description: SubmitDescription, { rules, site, pool }: CheckSettings = {}): Diagnostic[] {
  return applyRules(SUBMIT_RULES, new Subject(description, new Vocabulary(description.release, site, pool)), rules);
}
