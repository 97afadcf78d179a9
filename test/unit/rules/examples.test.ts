// What the rule reference shows is what the rules do.
import { describe, expect, test } from "vitest";
import { RULES } from "../../../server/src/rules";
import { findingsIn as inConfig } from "./config/check";
import { findingsIn as inSubmit } from "./submit/check";

describe.each([
  ["config", RULES.config, inConfig],
  ["submit", RULES.submit, inSubmit],
])("%s", (_language, rules, findingsIn) => {
  describe.each(rules)("$code", ({ code, severity, example: { wrong, right, release, pool } }) => {
    test("finds its wrong example", () => {
      expect(findingsIn(wrong, { release, pool })).toContainEqual(expect.objectContaining({ code, severity }));
    });

    test("its right example draws nothing from it, and no warning from any rule", () => {
      const complaints = findingsIn(right, { release, pool }).filter(
        (each) => each.code === code || /error|warning/.test(each.severity),
      );
      expect(complaints.map(({ message }) => message)).toEqual([]);
    });
  });

  test("no two rules have one code", () => {
    expect(new Set(rules.map(({ code }) => code)).size).toBe(rules.length);
  });
});
