import { AD_RULES } from "./ads";
import { CONFIG_RULES } from "./config";
import type { Rule } from "./rule";
import { SUBMIT_RULES } from "./submit";

export const LANGUAGES = ["config", "submit", "classad"] as const;
export type Language = (typeof LANGUAGES)[number];

/** What there is to say about a rule, without running it. */
export type RuleFacts = Omit<Rule<never>, "check">;

/** Rules that mean the same in several languages have one code. */
export const RULES: Readonly<Record<Language, readonly RuleFacts[]>> = {
  config: CONFIG_RULES,
  submit: SUBMIT_RULES,
  classad: AD_RULES,
};

/** One rule for each code. */
export const DISTINCT_RULES = [
  ...new Map(
    Object.values(RULES)
      .flat()
      .toReversed()
      .map((rule) => [rule.code, rule]),
  ).values(),
];
